// Progressive refinement. A render loop draws a picture that stands still a few more times, each a fraction of a pixel
// aside and with its sampling patterns turned, and shows their mean.
#pragma once

#include "core/math.hpp"

namespace fwgl::refinement {

constexpr uint32_t sampleCount = 9;
/// How many frames a picture must stand still first. Without a delay, a drag or a video that moves only in every other
/// frame would shimmer.
constexpr uint32_t delayFrames = 4;

/// In pixels: a rank-1 lattice that is symmetric about sample 0. It is half a pixel wide, which fills the gaps between
/// MSAA's four samples, and hardly blurs textures.
inline vec2 jitterOf(uint32_t sample) {
    const glm::uvec2 cell = ((glm::uvec2(1, 4) * sample) + (sampleCount / 2)) % sampleCount;
    return (vec2(cell) - ((sampleCount - 1) / 2.0F)) / (2.0F * sampleCount);
}

} // namespace fwgl::refinement
