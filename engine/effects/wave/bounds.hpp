// The bounding box of a wave.
#pragma once

#include "effects/wave/water_surface.hpp"

namespace fwgl::wave {

struct Bounds {
    dvec3 min{};
    dvec3 max{};
};

/// In the wave's local space. It contains the water throughout the sequence.
[[nodiscard]] Bounds boundsOf(const WaterSurface& surface);

} // namespace fwgl::wave
