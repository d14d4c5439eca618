// A joint's matrix is its own transform, and then its bend: D1 D2 D3, each a turn about one Dof.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Checks it, and adds it inside the others.
Status addDof(World& world, Slot node, const Dof& dof);

/// Each is kept to its range.
Status setJointAngles(World& world, Slot node, const dvec3& degrees);
/// Makes the node's matrix follow the angles that its Joint has.
Status bend(World& world, Slot node);

dmat4 turnAbout(const Dof& dof, double degrees);

} // namespace fwgl
