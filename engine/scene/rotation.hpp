// Conversions between the forms of a rotation. Angles are degrees, and mean Rz Ry Rx.
#pragma once

#include "core/math.hpp"

namespace fwgl {

dquat quaternionFromAngles(const dvec3& angles);
dmat3 matrixFromAngles(const dvec3& angles);

/// Of the angles that give this rotation, the smallest, rounded to what a float quaternion can tell apart.
dvec3 anglesFromQuaternion(const dquat& q);

/// A matrix's linear part as rotation x shear x scale. The shear is the identity unless the matrix needs one.
struct Decomposition {
    dmat3 rotation{1};
    dmat3 shear{1};
    dvec3 scale{1};
    bool isSheared = false;
};
Decomposition decompose(const dmat3& matrix);

/// The rotation that is left when scale and shear are taken out, keeping the direction of Z.
dmat3 orientationOf(const dmat4& matrix);

} // namespace fwgl
