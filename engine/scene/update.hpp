// Brings a scene's spaces up to date. What did not change costs nothing.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Moves the scene's clock on, and all that is playing in it.
Status advance(World& world, Slot scene, double seconds);

/// Afterwards every row has a current matrix, look and batch, and every block a current box.
Status updateSpaces(World& world, Slot scene);

/// The steps of updateSpaces, for one space.
Status updateLooks(World& world, Space& space);
/// Returns a node that would be better off as an anchor, or 0.
Slot updateMatrices(World& world, Space& space);

} // namespace fwgl
