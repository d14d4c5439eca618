// Creating, linking, copying and freeing nodes. A call that fails changes nothing.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// A node with no parent, and its kind's defaults.
Result<Slot> createNode(World& world, Kind kind);
/// Frees the node and all below it.
void destroyNode(World& world, Slot top);
/// A copy of the node without its children, and with no parent.
Result<Slot> copyNode(World& world, Slot original);
/// A copy of the subtree, with no parent. Meshes, materials and textures are shared.
Result<Slot> cloneNode(World& world, Slot top);
/// The same, but in its rest pose rather than as it is being animated, and with its own animation started.
Result<Slot> cloneAtRest(World& world, Slot top);

/// Makes `child` the last child of `parent`, taking it from any other parent.
Status attach(World& world, Slot parent, Slot child);
void detach(World& world, Slot child);
Status setVisible(World& world, Slot node, bool visible);
Status setOutline(World& world, Slot node, const Outline& outline);

std::string_view nameOf(const World& world, Slot node);
Status setName(World& world, Slot node, std::string_view name);
/// The first node with this name, depth first, `top` included, or 0.
Slot findNode(const World& world, Slot top, std::string_view name);

/// The URL of the nearest model at or above a node that was loaded from one.
std::string_view enclosingModelUrl(World& world, Slot node);

/// The camera that was chosen, while it is in the scene; otherwise the first that was added, or 0.
Slot activeCamera(World& world, Slot scene);

/// A scope guard that frees a subtree unless `keep` is called, so an early return leaves nothing half built.
class NodeGuard {
public:
    NodeGuard(World& world, Slot node) : world_(&world), node_(node) {}
    NodeGuard(const NodeGuard&) = delete;
    NodeGuard(NodeGuard&&) = delete;
    NodeGuard& operator=(const NodeGuard&) = delete;
    NodeGuard& operator=(NodeGuard&&) = delete;
    ~NodeGuard() {
        if (node_) destroyNode(*world_, node_);
    }
    Slot keep() { return std::exchange(node_, 0); }

private:
    World* world_;
    Slot node_;
};

/// A new, named last child of `parent`.
Result<Slot> createChild(World& world, Slot parent, Kind kind, std::string_view name);

} // namespace fwgl
