// Spawns drops where the profile's spray channel is above zero.
#pragma once

#include "effects/wave/water_surface.hpp"

namespace fwgl::wave {

class Spray {
public:
    /// Gives the drops that leave the crest near `x`. The result is deterministic.
    /// @param density Drops for each square metre of water, at rest, whose spray is 1.
    Status cast(const WaterSurface& surface, double x, double density, Buffer<SurfacePoint>& drops);

private:
    /// xorshift32, scaled to the range from 0 to 1.
    double random();

    uint32_t state_ = 1;
    /// The fraction of a sample that is carried over to the next call.
    double carry_ = 0;
};

} // namespace fwgl::wave
