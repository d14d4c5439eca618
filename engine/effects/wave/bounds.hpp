// How far the water of a wave can reach.
#pragma once

#include "effects/wave/surface.hpp"
#include "geometry/box.hpp"

namespace fwgl::wave {

/// A box, in the wave's own coordinates, that holds the water all through its sequence.
[[nodiscard]] Box boundsOf(const Surface& surface);

} // namespace fwgl::wave
