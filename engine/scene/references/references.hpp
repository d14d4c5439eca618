// Keeps references bound while nodes are renamed, cloned, deleted and saved. A reference is bound once its file has
// been read, or else on first use, and always before the node that it names is renamed or deleted.
#pragma once

#include "core/warnings.hpp"
#include "scene/components/component_store.hpp"
#include "scene/references/node_finder.hpp"
#include "scene/references/referrer_index.hpp"

namespace fwgl {

/// Indexes over a World's references, which are themselves stored in components and camera images.
struct References {
    ReferrerIndex referrers;
    size_t freshReferrers = 0; ///< The size of `referrers` when it was last rebuilt.
    NodeFinder finder;
    uint64_t finderRevision = 0;
    uint32_t lastKey = 0;
};

/// A reference from outside a subtree to a node in it.
struct Referrer {
    Slot owner = 0;
    Slot target = 0;
    Reference* reference = nullptr; ///< Valid until a component or an image is added or removed.
};

/// A cached finder, valid until the next call or a change to the graph.
NodeFinder& finderOf(World& world, Slot root);

/// Registers a component that is being added to `owner`. It gets a key and references, unless it is a copy with them.
Status addReferences(World& world, Slot owner, Component& component);
Status bindReferences(World& world, Slot owner, const Component& component);
/// Binds every reference that the nodes of a subtree own.
Status bindTree(World& world, Slot top);
/// Binds what a model's file names among its own parts, which are the children from `firstPart` on.
Status bindParts(World& world, Slot model, Slot firstPart);

/// Binds the reference if needed, and returns its node or 0. An id that stands for every node that has it gives 0.
Result<Slot> resolve(World& world, Slot owner, Reference& reference);
/// The nodes that the reference names in its owner's tree.
Result<Buffer<Slot>> nodesOf(World& world, Slot owner, Reference& reference);

/// Changes a node's id. References to it stay bound.
Status renameNode(World& world, Slot node, std::string_view id);
/// Call after cloning: references to nodes inside the original are redirected to their copies.
Status copyReferences(World& world, Slot original, Slot copy);

/// The references that would dangle if the subtree were deleted.
Result<Buffer<Referrer>> referrersOf(World& world, Slot top);
/// Frees a subtree, with a warning if references into it remain. They are not rebound to an existing node with the same
/// id.
void deleteNode(World& world, Slot top, Warnings& warnings);

/// The text that names the same node in a file that holds the subtree of `top`.
Result<std::string> formatReference(World& world, Slot top, Slot owner, Reference& reference, Warnings& warnings);

} // namespace fwgl
