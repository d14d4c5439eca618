#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl {

/// For RGBA pixels. Soft edges on an otherwise opaque shape count as a cut-out (alpha test), which needs no sorting.
inline AlphaClass classifyAlpha(std::span<const std::byte> pixels) {
    size_t clear = 0;
    size_t solid = 0;
    for (size_t i = 3; i < pixels.size(); i += 4) {
        const auto alpha = static_cast<uint8_t>(pixels[i]);
        clear += alpha < 8 ? 1 : 0;
        solid += alpha > 247 ? 1 : 0;
    }
    const size_t partial = (pixels.size() / 4) - clear - solid;
    if (clear + partial == 0) return AlphaClass::opaque;
    return partial * 8 <= std::min(solid, clear) ? AlphaClass::cutOut : AlphaClass::blended;
}

} // namespace fwgl
