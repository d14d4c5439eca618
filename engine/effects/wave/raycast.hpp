// Ray casts against the water.
#pragma once

#include "effects/wave/water_surface.hpp"

namespace fwgl::wave {

/// The points origin + t direction, for t from `near` to `far`, in the wave's local space.
struct Segment {
    dvec3 origin{};
    dvec3 direction{};
    double near = 0;
    double far = 0;
};

struct WaterHit {
    double t = 0;
    /// It points out of the water.
    dvec3 normal{};
};

/// The first crossing of the surface, from either side, found by ray marching and then bisection.
/// @param minStride The shortest step. Anything thinner may be missed.
[[nodiscard]] std::optional<WaterHit> raycast(const WaterSurface& surface, Segment ray, double minStride);

} // namespace fwgl::wave
