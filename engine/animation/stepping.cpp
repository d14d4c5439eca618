#include "animation/stepping.hpp"

#include <glm/gtc/quaternion.hpp>

#include "scene/rotation.hpp"
#include "scene/transform.hpp"

namespace fwgl::animation {
namespace {

bool isAtTop(const Graph& graph, Slot node) {
    const Slot parent = graph.nodes[node].parent;
    return !parent || graph.nodes[parent].kind == Kind::scene;
}

} // namespace

Place placeOf(const Graph& graph, Slot node) {
    return {graph.authored[node].position, dvec4(graph.poses[node].rotation)};
}

Place worldPlaceOf(const Graph& graph, Slot node) {
    if (isAtTop(graph, node)) return placeOf(graph, node);
    const dmat4 outer = worldMatrix(graph, graph.nodes[node].parent);
    const Place own = placeOf(graph, node);
    return {transformPoint(outer, own.position),
            numbersOf(glm::quat_cast(orientationOf(outer)) * quaternionFrom(own.rotation))};
}

Status setWorldPlace(World& world, Slot node, const Place& place) {
    dvec3 position = place.position;
    dquat rotation = quaternionFrom(place.rotation);
    if (!isAtTop(world.graph, node)) {
        const dmat4 outer = worldMatrix(world.graph, world.graph.nodes[node].parent);
        position = transformPoint(inverseOf(outer), position);
        rotation = glm::conjugate(glm::quat_cast(orientationOf(outer))) * rotation;
    }
    FWGL_TRY(setPosition(world, node, position));
    return setQuaternion(world, node, rotation);
}

Status Smoother::show(World& world, Slot node, const Place& before, const Place& after, double blend) {
    Graph& graph = world.graph;
    const Place now = placeOf(graph, node);
    const bool moves = now.position == after.position && before.position != after.position;
    const bool turns =
        now.rotation == after.rotation && before.rotation != after.rotation && !graph.poses[node].has(Pose::isAimed);
    if (!moves && !turns) return {};
    if (!shown_.push({graph.handleOf(node), now, graph.authored[node], graph.poses[node]})) return outOfMemory();
    if (moves) FWGL_TRY(setPosition(world, node, glm::mix(before.position, after.position, blend)));
    if (turns) {
        const double side = glm::dot(before.rotation, after.rotation) < 0 ? -1 : 1;
        FWGL_TRY(setQuaternion(world, node, quaternionFrom(glm::mix(before.rotation * side, after.rotation, blend))));
    }
    shown_.back().place = placeOf(graph, node);
    return {};
}

void Smoother::restore(World& world) {
    Graph& graph = world.graph;
    for (const Shown& shown : shown_) {
        if (!graph.holds(shown.node)) continue;
        const Slot node = shown.node.slot;
        const Place now = placeOf(graph, node);
        Pose& pose = graph.poses[node];
        if (now.rotation == shown.place.rotation) {
            pose.rotation = shown.pose.rotation;
            pose.set(Pose::anglesAreStale, shown.pose.has(Pose::anglesAreStale));
            graph.authored[node].angles = shown.authored.angles;
        }
        // Either position has been accepted before, and setting it marks the node as moved.
        static_cast<void>(
            setPosition(world, node, now.position == shown.place.position ? shown.authored.position : now.position));
    }
    shown_.clear();
}

} // namespace fwgl::animation
