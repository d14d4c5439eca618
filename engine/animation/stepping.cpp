#include "animation/stepping.hpp"

#include <glm/gtc/quaternion.hpp>

#include "scene/rotation.hpp"
#include "scene/transform.hpp"

namespace fwgl::animation {
namespace {

bool isTopLevel(const Graph& graph, Slot node) {
    const Slot parent = graph.nodes[node].parent;
    return !parent || graph.nodes[parent].kind == Kind::scene;
}

} // namespace

Place placeOf(const Graph& graph, Slot node) {
    return {graph.authored[node].position, dvec4(graph.poses[node].rotation)};
}

Place worldPlaceOf(const Graph& graph, Slot node) {
    if (isTopLevel(graph, node)) return placeOf(graph, node);
    const dmat4 parentMatrix = worldMatrix(graph, graph.nodes[node].parent);
    const Place own = placeOf(graph, node);
    return {transformPoint(parentMatrix, own.position),
            numbersOf(glm::quat_cast(orientationOf(parentMatrix)) * quaternionFrom(own.rotation))};
}

Status setWorldPlace(World& world, Slot node, const Place& rigid) {
    dvec3 position = rigid.position;
    dquat rotation = quaternionFrom(rigid.rotation);
    if (!isTopLevel(world.graph, node)) {
        const dmat4 parentMatrix = worldMatrix(world.graph, world.graph.nodes[node].parent);
        position = transformPoint(inverseOf(parentMatrix), position);
        rotation = glm::conjugate(glm::quat_cast(orientationOf(parentMatrix))) * rotation;
    }
    FWGL_TRY(setPosition(world, node, position));
    return setQuaternion(world, node, rotation);
}

Status Smoother::show(World& world, Slot node, const Place& before, const Place& after, double blend) {
    Graph& graph = world.graph;
    const Place now = placeOf(graph, node);
    const bool moves = now.position == after.position && before.position != after.position;
    const bool rotates =
        now.rotation == after.rotation && before.rotation != after.rotation && !graph.poses[node].has(Pose::isAimed);
    if (!moves && !rotates) return {};
    if (!saved_.push({graph.handleOf(node), now, graph.authored[node], graph.poses[node]})) return outOfMemory();
    if (moves) FWGL_TRY(setPosition(world, node, glm::mix(before.position, after.position, blend)));
    if (rotates) {
        const double side = glm::dot(before.rotation, after.rotation) < 0 ? -1 : 1;
        FWGL_TRY(setQuaternion(world, node, quaternionFrom(glm::mix(before.rotation * side, after.rotation, blend))));
    }
    saved_.back().rigid = placeOf(graph, node);
    return {};
}

void Smoother::restore(World& world) {
    Graph& graph = world.graph;
    for (const Saved& saved : saved_) {
        if (!graph.holds(saved.node)) continue;
        const Slot node = saved.node.slot;
        const Place now = placeOf(graph, node);
        Pose& pose = graph.poses[node];
        if (now.rotation == saved.rigid.rotation) {
            pose.rotation = saved.transform.rotation;
            pose.set(Pose::anglesAreStale, saved.transform.has(Pose::anglesAreStale));
            graph.authored[node].angles = saved.authored.angles;
        }
        // Both positions have passed validation, so this cannot fail. It also marks the transform dirty.
        static_cast<void>(
            setPosition(world, node, now.position == saved.rigid.position ? saved.authored.position : now.position));
    }
    saved_.clear();
}

} // namespace fwgl::animation
