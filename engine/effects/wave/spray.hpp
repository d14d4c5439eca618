// Where the profile's spray channel throws drops.
#pragma once

#include "effects/wave/surface.hpp"

namespace fwgl::wave {

class Spray {
public:
    /// Gives the drops that leave the stretch of crest around `x`. They are the same in every run.
    /// @param density Drops for each square metre of water, at rest, whose spray is 1.
    Status cast(const Surface& surface, double x, double density, Buffer<SurfacePoint>& drops);

private:
    /// From 0 to 1.
    double random();

    uint32_t state_ = 1;
    /// The part of a try that was left over.
    double owed_ = 0;
};

} // namespace fwgl::wave
