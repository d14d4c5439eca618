// Where an object is in a frame: its box in eye space, and the pixels that it may cover.
#pragma once

#include <limits>

#include "render/frame.hpp"

namespace fwgl {

/// In pixels from the bottom left. It is empty at first.
struct ScreenBox {
    vec2 low{std::numeric_limits<float>::max()};
    vec2 high{std::numeric_limits<float>::lowest()};

    void add(const ScreenBox& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] bool overlaps(const ScreenBox& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
    /// The whole pixels of the frame that are within `margin` of it.
    [[nodiscard]] Rect pixels(const Frame& frame, float margin) const;
};

struct RowBounds {
    /// An oriented box, whose points are `center + axes * p` for p up to `halfSize`. It ignores custom vertex shaders.
    mat3 axes{1};
    vec3 center{0};
    vec3 halfSize{0};
    ScreenBox onScreen;
};

/// `space` is an index in the frame's pass.
RowBounds boundsOfRow(const Assets& assets, const Frame& frame, uint32_t space, uint32_t row);

/// The same pixels in a picture that may be drawn upside down, as a render target is.
inline Rect flippedIf(bool flips, Rect rect, const Frame& frame) {
    if (flips) rect.y = frame.height - rect.y - rect.height;
    return rect;
}

} // namespace fwgl
