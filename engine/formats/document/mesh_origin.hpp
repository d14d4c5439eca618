// A recentred mesh (formats/recenter.hpp) in a scene file. The file gives its transform, and its children's, as if its
// vertices had not moved, so a scene means the same whichever origin a reader chooses.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Moves a node's origin to a point in its own coordinates. Its children stay where they are.
Status moveOrigin(World& world, Slot node, const dvec3& origin);

/// The origin that an element's `positions` get. It is 0 unless they are far away, and have more digits than floats do.
dvec3 originOfPositions(std::span<const double> positions);

} // namespace fwgl
