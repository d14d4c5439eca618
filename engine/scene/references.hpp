// Keeps references on their nodes while those are renamed, cloned, deleted and saved. A reference is bound when its
// file has been read, or else when it is first needed, and always before the node that it names is renamed or deleted.
#pragma once

#include "core/warnings.hpp"
#include "scene/motion.hpp"
#include "scene/node_finder.hpp"
#include "scene/referrer_index.hpp"

namespace fwgl {

/// What a World keeps for its references, which are themselves in declarations and cameras' images.
struct References {
    ReferrerIndex referrers;
    size_t freshReferrers = 0; ///< Its size when it was last filled.
    NodeFinder finder;
    uint64_t finderRevision = 0;
    uint32_t lastKey = 0;
};

/// A reference from outside a subtree to a node in it.
struct Referrer {
    Slot owner = 0;
    Slot target = 0;
    Reference* reference = nullptr; ///< It lasts until a declaration or an image is added or removed.
};

/// It lasts until the next call, or a change of the graph.
NodeFinder& finderOf(World& world, Slot root);

/// For a declaration that the node is being given. It gets a key and references, unless it is a copy that has them.
Status addReferences(World& world, Slot owner, Declaration& declaration);
Status bindReferences(World& world, Slot owner, const Declaration& declaration);
/// Binds all that the nodes of a subtree name.
Status bindTree(World& world, Slot top);
/// Binds what a model's file names among its own parts, which are the children from `firstPart` on.
Status bindParts(World& world, Slot model, Slot firstPart);

/// The node, or 0. It is 0 for an id that stands for every node that has it.
Result<Slot> resolve(World& world, Slot owner, Reference& reference);
/// Those that it names in its owner's tree.
Result<Buffer<Slot>> nodesOf(World& world, Slot owner, Reference& reference);

/// Gives a node another id. Whatever named it still does.
Status renameNode(World& world, Slot node, std::string_view id);
/// For a subtree that has just been cloned. What named a node in it names that node's copy.
Status copyReferences(World& world, Slot original, Slot copy);

/// What would be left naming nothing if the subtree were deleted.
Result<Buffer<Referrer>> referrersOf(World& world, Slot top);
/// Frees a subtree, with a warning if something named a node in it. No namesake takes that node's place.
void deleteNode(World& world, Slot top, Warnings& warnings);

/// The text that names the same node in a file that holds the subtree of `top`.
Result<std::string> spellReference(World& world, Slot top, Slot owner, Reference& reference, Warnings& warnings);

} // namespace fwgl
