#include "simulation/step_interpolator.hpp"

#include <glm/gtc/quaternion.hpp>

#include "scene/transform/rotation.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

bool isTopLevel(const Graph& graph, Slot node) {
    const Slot parent = graph.nodes[node].parent;
    return !parent || graph.nodes[parent].kind == Kind::scene;
}

} // namespace

RigidTransform localRigidTransform(const Graph& graph, Slot node) {
    return {graph.authored[node].position, dvec4(graph.transforms[node].rotation)};
}

RigidTransform worldRigidTransform(const Graph& graph, Slot node) {
    if (isTopLevel(graph, node)) return localRigidTransform(graph, node);
    const dmat4 parentMatrix = worldMatrix(graph, graph.nodes[node].parent);
    const RigidTransform own = localRigidTransform(graph, node);
    return {transformPoint(parentMatrix, own.position),
            numbersOf(glm::quat_cast(orientationOf(parentMatrix)) * quaternionFrom(own.rotation))};
}

Status setWorldRigidTransform(World& world, Slot node, const RigidTransform& rigid) {
    dvec3 position = rigid.position;
    dquat rotation = quaternionFrom(rigid.rotation);
    if (!isTopLevel(world.graph, node)) {
        const dmat4 parentMatrix = worldMatrix(world.graph, world.graph.nodes[node].parent);
        position = transformPoint(affineInverse(parentMatrix), position);
        rotation = glm::conjugate(glm::quat_cast(orientationOf(parentMatrix))) * rotation;
    }
    FWGL_TRY(setPosition(world, node, position));
    return setQuaternion(world, node, rotation);
}

Status StepInterpolator::show(World& world, Slot node, const RigidTransform& before, const RigidTransform& after,
                              double blend) {
    Graph& graph = world.graph;
    const RigidTransform now = localRigidTransform(graph, node);
    const bool moves = now.position == after.position && before.position != after.position;
    const bool rotates = now.rotation == after.rotation && before.rotation != after.rotation &&
                         !graph.transforms[node].has(Transform::isAimed);
    if (!moves && !rotates) return {};
    if (!saved_.push({graph.handleOf(node), now, graph.authored[node], graph.transforms[node]})) return outOfMemory();
    if (moves) FWGL_TRY(setPosition(world, node, glm::mix(before.position, after.position, blend)));
    if (rotates) {
        const double side = glm::dot(before.rotation, after.rotation) < 0 ? -1 : 1;
        FWGL_TRY(setQuaternion(world, node, quaternionFrom(glm::mix(before.rotation * side, after.rotation, blend))));
    }
    saved_.back().rigid = localRigidTransform(graph, node);
    return {};
}

void StepInterpolator::restore(World& world) {
    Graph& graph = world.graph;
    for (const Saved& saved : saved_) {
        if (!graph.holds(saved.node)) continue;
        const Slot node = saved.node.slot;
        const RigidTransform now = localRigidTransform(graph, node);
        Transform& transform = graph.transforms[node];
        if (now.rotation == saved.rigid.rotation) {
            transform.rotation = saved.transform.rotation;
            transform.set(Transform::anglesAreStale, saved.transform.has(Transform::anglesAreStale));
            graph.authored[node].angles = saved.authored.angles;
        }
        // Both positions have passed validation, so this cannot fail. It also marks the transform dirty.
        static_cast<void>(
            setPosition(world, node, now.position == saved.rigid.position ? saved.authored.position : now.position));
    }
    saved_.clear();
}

} // namespace fwgl
