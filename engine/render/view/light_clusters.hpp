#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// Clustered lighting over a 64 x 64 x 64 grid of the view frustum, without visiting the cells. A light's bounds are a
/// range of bins on each axis, so each bin has a bitmask of lights, and a cell's lights are the AND of its three masks.
class LightClusters {
public:
    [[nodiscard]] bool fill(Frame& frame);

private:
    /// A light's bit is toggled where its range starts, and just past its end. A prefix XOR then gives the masks.
    Buffer<uvec4> toggles_;
};

} // namespace fwgl
