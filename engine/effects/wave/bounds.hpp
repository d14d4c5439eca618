// How far the water of a wave can reach.
#pragma once

#include "effects/wave/surface.hpp"

namespace fwgl::wave {

struct Bounds {
    dvec3 min{};
    dvec3 max{};
};

/// A box, in the wave's own coordinates, that holds the water all through its sequence.
[[nodiscard]] Bounds boundsOf(const Surface& surface);

} // namespace fwgl::wave
