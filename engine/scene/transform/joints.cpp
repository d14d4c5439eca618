#include "scene/transform/joints.hpp"

#include "scene/spaces/layout.hpp"

namespace fwgl {

Status addDof(World& world, Slot node, const Dof& dof) {
    Joint& joint = world.joint(node);
    if (joint.count == joint.dofs.size()) return invalid({"A joint has at most three degrees of freedom."});
    FWGL_TRY(checkNumbers("pivot, axis, min, max and rest", {&dof.pivot.x, sizeof dof / sizeof(double)}));
    if (dof.axis == dvec3(0)) return invalid({"Its axis has no direction."});
    if (dof.min > dof.max) return invalid({"Its min (", dof.min, ") is above its max (", dof.max, ")."});
    joint.dofs[joint.count++] = dof;
    return {};
}

dmat4 dofRotation(const Dof& dof, double degrees) {
    const auto [sin, cos] = sinCosDegrees(degrees);
    const dvec3 axis = normalizeOr(dof.axis, {0, 0, 1});
    dmat4 rotation(1);
    for (int i = 0; i < 3; ++i) {
        const dvec3 unit(rotation[i]);
        rotation[i] = dvec4((unit * cos) + (glm::cross(axis, unit) * sin) + (axis * (axis[i] * (1 - cos))), 0);
    }
    rotation[3] = dvec4(dof.pivot - transformDirection(rotation, dof.pivot), 1);
    return rotation;
}

Status updateDofMatrix(World& world, Slot node) {
    const Joint& joint = world.joint(node);
    Buffer<dmat4>& dofMatrices = world.graph.dofMatrices;
    const bool hasDofMatrix = joint.count > 0 && joint.angles != dvec3(0);
    if (hasDofMatrix) {
        if (dofMatrices.size() < world.joints.endSlot() && !dofMatrices.resize(world.joints.endSlot()))
            return outOfMemory();
        dmat4& matrix = dofMatrices[world.dataSlotOf(node)] = dmat4(1);
        for (uint32_t i = 0; i < joint.count; ++i)
            matrix = multiply(matrix, dofRotation(joint.dofs[i], joint.angles[static_cast<int>(i)]));
    }
    world.graph.transforms[node].set(Transform::hasDofMatrix, hasDofMatrix);
    markMoved(world, node);
    return {};
}

Status setJointAngles(World& world, Slot node, const dvec3& degrees) {
    Joint& joint = world.joint(node);
    const dvec3 before = std::exchange(joint.angles, degrees);
    // A joint with no degrees of freedom yet, such as a writer's scratch node, keeps the angles unclamped.
    for (uint32_t i = 0; joint.count > 0 && i < joint.dofs.size(); ++i) {
        double& angle = joint.angles[static_cast<int>(i)];
        angle = i < joint.count ? std::clamp(angle, joint.dofs[i].min, joint.dofs[i].max) : 0;
    }
    Status status = updateDofMatrix(world, node);
    if (!status) joint.angles = before;
    return status;
}

} // namespace fwgl
