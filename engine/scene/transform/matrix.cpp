// The functions of transform.hpp that work on whole matrices.
#include <glm/gtc/quaternion.hpp>

#include "scene/spaces/layout.hpp"
#include "scene/transform/rotation.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {

const dvec3& anglesOf(Graph& graph, Slot node) {
    dvec3& angles = graph.authored[node].angles;
    if (graph.transforms[node].has(Transform::anglesAreStale)) angles = anglesFromQuaternion(quaternionOf(graph, node));
    return angles;
}

[[gnu::noinline]] dquat quaternionOf(const Graph& graph, Slot node) {
    const Transform& transform = graph.transforms[node];
    if (!transform.has(Transform::anglesAreStale)) return quaternionFromAngles(graph.authored[node].angles);
    return glm::normalize(quaternionFrom(transform.rotation));
}

dmat4 localMatrixWithoutDofs(const Graph& graph, Slot node) {
    const Transform& transform = graph.transforms[node];
    const AuthoredTransform& authored = graph.authored[node];
    dmat4 matrix(transform.has(Transform::anglesAreStale) ? glm::mat3_cast(quaternionOf(graph, node))
                                                          : matrixFromAngles(authored.angles));
    if (const dmat3* shear = graph.shearOf(node)) matrix = multiply(matrix, dmat4(*shear));
    // Adding zero turns minus zero, which would show in printed matrices, into zero.
    for (int i = 0; i < 3; ++i) matrix[i] = matrix[i] * authored.scale[i] + 0.0;
    matrix[3] = dvec4(authored.position, 1);
    return matrix;
}

dmat4 localMatrix(const Graph& graph, Slot node) {
    const dmat4 matrix = localMatrixWithoutDofs(graph, node);
    return graph.transforms[node].has(Transform::hasDofMatrix)
               ? multiply(matrix, graph.dofMatrices[graph.nodes[node].dataSlot])
               : matrix;
}

dmat4 worldMatrix(const Graph& graph, Slot node) {
    dmat4 matrix = localMatrix(graph, node);
    for (node = graph.nodes[node].parent; node; node = graph.nodes[node].parent) {
        if (graph.nodes[node].kind != Kind::scene) matrix = multiply(localMatrix(graph, node), matrix);
    }
    return matrix;
}

Status setMatrix(World& world, Slot node, dmat4 matrix) {
    FWGL_TRY(checkNumbers("matrix", {&matrix[0].x, 16}));
    const dvec4 bottom(matrix[0].w, matrix[1].w, matrix[2].w, matrix[3].w);
    if (glm::distance(bottom, dvec4(0, 0, 0, 1)) > 1e-6) {
        return invalid({"A node's matrix must have 0 0 0 1 as its bottom row, not ", bottom.x, " ", bottom.y, " ",
                        bottom.z, " ", bottom.w,
                        ". The 16 numbers go column by column, with the position in the last four."});
    }
    if (world.graph.transforms[node].has(Transform::hasDofMatrix))
        matrix = multiply(matrix, affineInverse(world.graph.dofMatrices[world.dataSlotOf(node)]));
    const Decomposition parts = decompose(dmat3(matrix));
    if (!isUsable(parts.scale)) return setScale(world, node, parts.scale);
    FWGL_TRY(world.graph.setShear(node, parts.isSheared ? &parts.shear : nullptr));
    FWGL_TRY(setScale(world, node, parts.scale));
    FWGL_TRY(setQuaternion(world, node, glm::quat_cast(parts.rotation)));
    return setPosition(world, node, dvec3(matrix[3]));
}

[[gnu::noinline]] Status lookAt(World& world, Slot node, const dvec3& point) {
    if (!isUsable(point))
        return invalid({"lookAt needs three finite numbers", usableRangeText, ", not (", point.x, ", ", point.y, ", ",
                        point.z, ")."});
    const Slot parent = world.graph.nodes[node].parent;
    const dvec3 target = parent ? transformPoint(glm::inverse(worldMatrix(world.graph, parent)), point) : point;
    if (!std::isfinite(glm::length(target)))
        return invalid({"lookAt cannot turn a node whose parent is scaled to nothing."});
    if (world.kindOf(node) == Kind::camera || world.kindOf(node) == Kind::light) {
        if (!isUsable(target)) return invalid({"lookAt's point is beyond 1e30 in the coordinates of the parent."});
        setAim(world, node, {target, world.aim(node).up});
        return {};
    }
    const dvec3 toward = target - world.graph.authored[node].position;
    if (toward == dvec3(0)) return {};
    return setQuaternion(world, node, glm::quat_cast(basisAlong(toward, {0, 1, 0})));
}

void setAim(World& world, Slot node, const Aim& aim) {
    world.aim(node) = aim;
    Transform& transform = world.graph.transforms[node];
    transform.set(Transform::isAimed, aim.target.has_value());
    if (!aim.target) return;
    // At its target it keeps its direction: a camera may pass through that point while it is being set up.
    const dvec3 away = world.graph.authored[node].position - *aim.target;
    if (away == dvec3(0)) return;
    transform.rotation = numbersOf(glm::quat_cast(basisAlong(away, aim.up)));
    transform.set(Transform::anglesAreStale, true);
    markMoved(world, node);
}

} // namespace fwgl
