#include "procedural/frustum_camera.hpp"

#include "scene/graph/nodes.hpp"

namespace fwgl::procedural {
namespace {

/// The first camera in a subtree for which `matches(camera, number)` holds.
Slot findCamera(const World& world, Slot top, auto matches) {
    int number = 0;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (world.kindOf(walk.node()) == Kind::camera && matches(walk.node(), ++number)) return walk.node();
    }
    return 0;
}

/// An id is looked for in the frustum's model first, since a scene may have several copies of one.
Slot lookUp(const World& world, Slot frustum, std::string_view name) {
    Slot root = frustum;
    for (Slot at = frustum; at; root = std::exchange(at, world.graph.nodes[at].parent)) {
        if (name.empty() && world.kindOf(at) == Kind::camera) return at;
        if (name.empty() || (world.kindOf(at) != Kind::model && world.graph.nodes[at].parent)) continue;
        if (const Slot found = findCamera(world, at, [&](Slot camera, int) { return nameOf(world, camera) == name; }))
            return found;
    }
    if (!name.starts_with('#')) return 0;
    return findCamera(world, root, [&](Slot, int number) { return concat({"#", number}) == name; });
}

} // namespace

Slot cameraOf(World& world, Slot frustum) {
    Procedural& own = world.procedural(frustum);
    if (own.camera.slot) return world.graph.holds(own.camera) ? own.camera.slot : 0;
    const Slot found = lookUp(world, frustum, own.cameraName);
    if (!own.cameraName.empty()) {
        own.camera = world.graph.handleOf(found);
        return found;
    }
    const Slot root = world.graph.rootOf(frustum);
    return found || world.kindOf(root) != Kind::scene ? found : activeCamera(world, root);
}

void nameCamera(World& world, Slot frustum) {
    const Slot camera = cameraOf(world, frustum);
    Procedural& own = world.procedural(frustum);
    if (!camera || !own.camera.slot || lookUp(world, frustum, own.cameraName) == camera) return;
    own.cameraName = nameOf(world, camera);
    if (lookUp(world, frustum, own.cameraName) == camera) return;
    findCamera(world, world.graph.rootOf(camera), [&](Slot each, int number) {
        if (each == camera && world.graph.rootOf(frustum) == world.graph.rootOf(camera))
            own.cameraName = concat({"#", number});
        return each == camera;
    });
}

void redirectCameras(World& world, Slot original, Slot copy) {
    for (Traversal walk(world.graph, copy); walk; walk.step()) {
        if (world.kindOf(walk.node()) != Kind::frustum) continue;
        Handle& camera = world.procedural(walk.node()).camera;
        if (!camera.slot || !world.graph.holds(camera) || !world.graph.isWithin(camera.slot, original)) continue;
        Traversal copies(world.graph, copy);
        for (Traversal originals(world.graph, original); originals.node() != camera.slot; originals.step())
            copies.step();
        camera = world.graph.handleOf(copies.node());
    }
}

} // namespace fwgl::procedural
