// A joint's local matrix is its own transform times its DOF matrix D1 D2 D3, a rotation for each degree of freedom.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Validates the degree of freedom, and adds it as the innermost rotation.
Status addDof(World& world, Slot node, const Dof& dof);

/// Each angle is clamped to its range.
Status setJointAngles(World& world, Slot node, const dvec3& degrees);
/// Recomputes the DOF matrix from the Joint's angles.
Status updateDofMatrix(World& world, Slot node);

dmat4 dofRotation(const Dof& dof, double degrees);

} // namespace fwgl
