// An FBX node's transform is a product of up to fourteen:
//
//     Translation RotationOffset RotationPivot PreRotation Rotation PostRotation⁻¹ RotationPivot⁻¹
//     ScalingOffset ScalingPivot Scaling ScalingPivot⁻¹ GeometricTranslation GeometricRotation GeometricScaling
//
// A node that has more than its translation, rotation and scaling gets a helper node above it for each that is in use.
// Its children do not inherit the geometric three, so further helpers undo those. Stored scenes refer to the helpers by
// name and by number, and their overrides are relative to them, so which ones exist must stay as Assimp had it.
#pragma once

#include "formats/fbx/takes.hpp"

namespace fwgl::fbx {

struct Trs {
    dvec3 position{0};
    dquat rotation = dquat::wxyz(1, 0, 0, 0);
    dvec3 scale{1};
};

dmat4 matrixOf(const Trs& transform);

struct Helper {
    std::string_view name;
    Trs transform;
};

/// Where a clip's keys go, and how the node's whole local transform is made relative to the helpers around that place.
/// A place is an index among the helpers above, or their count for the node itself.
struct KeyTargets {
    size_t position = 0;
    size_t rotation = 0;
    size_t scale = 0;
    /// The position keys are the Translation property, and not the whole transform's.
    bool isByProperty = false;
    /// The product of the helpers above the rotation's place. Its scale is uniform.
    Trs above;
    /// What the rotation keys are multiplied by, on the right.
    dquat after = dquat::wxyz(1, 0, 0, 0);
};

struct PivotChain {
    std::vector<Helper> above;
    Trs own;
    std::vector<Helper> aboveChildren;
    KeyTargets keys;
};

PivotChain pivotChainOf(const ufbx_node& node, const AnimatedProperties& animated);

/// The world matrix as Assimp had it, which decides which nodes a skinned mesh has: without inherit modes, and without
/// transforms that are within 0.01 of the identity.
dmat4 roughWorldMatrixOf(const ufbx_node& node);

/// A node that does not inherit its parent's scale as a matrix product gets a parent that undoes that scale, about the
/// node's own position.
Trs scaleCompensation(const dvec3& position, const dvec3& parentScale);
bool needsScaleCompensation(const ufbx_node& node, const Takes& takes);

} // namespace fwgl::fbx
