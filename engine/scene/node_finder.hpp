// Between the text of a reference and a node, in one tree. The text is an id; or, where an id does not tell, `id#2` for
// the tree's second node of that id, or `#12` for its twelfth node. `#0` names nothing.
#pragma once

#include "core/hash_index.hpp"
#include "scene/reference.hpp"

namespace fwgl {

struct World;

/// It walks the graph until that has cost more than an index would, so both one search and thousands are cheap. The
/// tree must not change while it lasts.
class NodeFinder {
public:
    NodeFinder() = default;
    NodeFinder(const World& world, Slot root) : world_(&world), root_(root) {}
    /// For a model as its own file sees it: with no id, and without the children that come before `firstPart`.
    static Result<NodeFinder> ofParts(const World& world, Slot model, Slot firstPart);

    [[nodiscard]] Slot root() const { return root_; }

    /// 0 if there is none.
    Slot find(const ReferenceType& type, Slot owner, std::string_view text);
    Status findEvery(const ReferenceType& type, std::string_view id, Buffer<Slot>& nodes);
    /// How many nodes have the id, up to 2.
    uint32_t countOf(std::string_view id);
    /// Whether a node that is not in `top` has the id.
    bool hasOutside(std::string_view id, Slot top);
    /// The plainest text that `find` takes to a node of the tree.
    std::string spell(const ReferenceType& type, Slot owner, Slot node);

    /// Whether the node has the component that the type prefers, if it prefers any.
    [[nodiscard]] bool isPreferred(const ReferenceType& type, Slot node) const;

private:
    /// A node, and the position after its last descendant.
    struct Place {
        Slot node = 0;
        uint32_t end = 0;
    };

    /// Calls `visit` with the nodes in `top` that have this id, or with all for an empty one, until it gives true.
    template <class Visit>
    Slot search(Slot top, std::string_view id, Visit visit);
    Slot findById(const ReferenceType& type, Slot owner, std::string_view id, bool onlyPreferred);
    [[nodiscard]] bool isOfKind(const ReferenceType& type, Slot node) const;
    [[nodiscard]] bool index(Slot firstChild);
    [[nodiscard]] uint32_t positionOf(Slot node) const;

    const World* world_ = nullptr;
    Slot root_ = 0;
    bool countsRoot_ = true;
    size_t walked_ = 0;
    Buffer<Place> places_;  ///< In document order. Empty until there is an index.
    Buffer<uint64_t> byId_; ///< An id's hash above a position, sorted.
    HashIndex positions_;
};

/// The node that an attribute's text names for its owner, or 0.
Slot findReferenced(const World& world, const ReferenceType& type, Slot owner, std::string_view text);

} // namespace fwgl
