// Brings a scene's spaces up to date. What did not change costs nothing.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Advances the scene's clock and its animation.
Status advance(World& world, Slot scene, double seconds);

/// Updates every row's matrix, instance data and batch, and every block's bounding box.
Status updateSpaces(World& world, Slot scene);

/// The steps of updateSpaces, for one space.
Status updateInstances(World& world, Space& space);
/// Returns a node that should become an anchor, or 0.
Slot updateMatrices(World& world, Space& space);

} // namespace fwgl
