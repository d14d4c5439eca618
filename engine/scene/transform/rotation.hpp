// Conversions between Euler angles, quaternions and matrices. Angles are in degrees, and mean Rz Ry Rx.
#pragma once

#include "core/math.hpp"

namespace fwgl {

dquat quaternionFromAngles(const dvec3& angles);
dmat3 matrixFromAngles(const dvec3& angles);

/// The smallest Euler angles that give this rotation, rounded to the precision of a float quaternion.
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
