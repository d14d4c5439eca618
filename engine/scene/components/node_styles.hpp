// What few nodes have: an opacity, a tint, layers and clipping planes, or a place on top.
#pragma once

#include <string>
#include <vector>

#include "core/color.hpp"
#include "core/hash_index.hpp"
#include "core/sparse_map.hpp"

namespace fwgl {

struct World;

constexpr size_t maxClipPlanesOfNode = 8;
/// Those of a node and its ancestors together. The outermost ones past this are ignored.
constexpr size_t maxClipPlanes = 32;

struct ClipPlane {
    dvec3 point{0};
    dvec3 normal{0};
};

struct NodeStyle {
    Color tint = white;
    double opacity = 1;
    bool onTop = false;
    Slot layers = 0; ///< In LayerLists.
    std::vector<ClipPlane> clipPlanes;
    std::string clipText; ///< The same, as a scene file has them.
};

/// What a node's ancestors and its own style come to.
struct InheritedStyle {
    float opacity = 1;
    Slot layers = 0;
    Slot clipper = 0; ///< The nearest node that has clipping planes.
    uint8_t clipPlaneCount = 0;
    bool onTop = false;
};

/// Each distinct list of layer names is stored once, so that objects in the same layers share a batch. Slot 0 is the
/// list that has only "default".
class LayerLists {
public:
    /// The caller must release the result.
    Result<Slot> acquire(std::string_view names);
    void retain(Slot list);
    void release(Slot list);

    [[nodiscard]] bool empty() const { return lists_.count() == 0; }
    [[nodiscard]] std::string_view namesOf(Slot list) const;
    [[nodiscard]] Handle handleOf(Slot list) const { return lists_.handleOf(list); }
    /// Whether they have a name in common.
    [[nodiscard]] bool overlap(Slot a, Slot b) const;

private:
    struct List {
        std::string names;
        uint32_t users = 0;
    };
    Pool<List> lists_;
    HashIndex index_;
};

/// The defaults, for a node that has none.
const NodeStyle& styleOf(const World& world, Slot node);
/// The node's own style, to be changed. The rows that `isInherited` says it affects are marked as dirty.
Result<NodeStyle*> editStyle(World& world, Slot node, bool isInherited);
Status copyStyle(World& world, Slot from, Slot to);
void removeStyle(World& world, Slot node);

/// These take a scene file's text.
Status setLayers(World& world, Slot node, std::string_view names);
Status setClipPlanes(World& world, Slot node, std::string_view text);

/// Adds a node's own style to its parent's.
InheritedStyle inherit(const World& world, InheritedStyle above, Slot node);
/// The same from the root down, in time proportional to the node's depth.
InheritedStyle inheritedStyleOf(const World& world, Slot node);

} // namespace fwgl
