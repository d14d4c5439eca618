// Converts between the text of a reference and a node, within one tree. The text is an id; where that is ambiguous, it
// is `id#2` for the tree's second node with that id, or `#12` for its twelfth node. `#0` names no node.
#pragma once

#include "core/hash_index.hpp"
#include "scene/references/reference.hpp"

namespace fwgl {

struct World;

/// Traverses the graph until an index would have been cheaper, then builds one, so both one search and thousands are
/// fast. The tree must not change during its lifetime.
class NodeFinder {
public:
    NodeFinder() = default;
    NodeFinder(const World& world, Slot root) : world_(&world), root_(root) {}
    /// Searches a model as its own file defines it: without the model's id, or the children before `firstPart`.
    static Result<NodeFinder> ofParts(const World& world, Slot model, Slot firstPart);

    [[nodiscard]] Slot root() const { return root_; }

    /// 0 if there is none.
    Slot find(const ReferenceType& type, Slot owner, std::string_view text);
    Status findEvery(const ReferenceType& type, std::string_view id, Buffer<Slot>& nodes);
    /// How many nodes have the id, up to 2.
    uint32_t countOf(std::string_view id);
    /// Whether a node that is not in `top` has the id.
    bool hasOutside(std::string_view id, Slot top);
    /// The simplest text for which `find` returns this node.
    std::string format(const ReferenceType& type, Slot owner, Slot node);

    /// Whether the node has the component that the type prefers, if it prefers any.
    [[nodiscard]] bool isPreferred(const ReferenceType& type, Slot node) const;

private:
    /// A node, and the position after its last descendant.
    struct Entry {
        Slot node = 0;
        uint32_t end = 0;
    };

    /// Calls `visit` with each node in `top` that has this id, or with every node for an empty id, until it returns
    /// true.
    template <class Visit>
    Slot search(Slot top, std::string_view id, Visit visit);
    Slot findById(const ReferenceType& type, Slot owner, std::string_view id, bool onlyPreferred);
    [[nodiscard]] bool isOfKind(const ReferenceType& type, Slot node) const;
    [[nodiscard]] bool buildIndex(Slot firstChild);
    [[nodiscard]] uint32_t positionOf(Slot node) const;

    const World* world_ = nullptr;
    Slot root_ = 0;
    bool countsRoot_ = true;
    size_t visited_ = 0;
    Buffer<Entry> entries_; ///< In document order. Empty until there is an index.
    Buffer<uint64_t> byId_; ///< Sorted. The id's hash is in the high half, and the position in the low half.
    HashIndex positions_;
};

/// The node that an attribute's text names for its owner, or 0.
Slot findReferenced(const World& world, const ReferenceType& type, Slot owner, std::string_view text);

} // namespace fwgl
