#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::labels {

/// A byte a pixel, top row first.
struct Bitmap {
    glm::ivec2 size{0};
    Buffer<uint8_t> pixels;

    [[nodiscard]] bool resize(const glm::ivec2& to) {
        size = to;
        return pixels.resize(static_cast<size_t>(to.x) * static_cast<size_t>(to.y));
    }
    [[nodiscard]] bool contains(const glm::ivec2& at) const {
        return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
    }
    [[nodiscard]] size_t indexOf(const glm::ivec2& at) const {
        return (static_cast<size_t>(at.y) * static_cast<size_t>(size.x)) + static_cast<size_t>(at.x);
    }
    /// It is 0 outside.
    [[nodiscard]] uint8_t at(const glm::ivec2& point) const { return contains(point) ? pixels[indexOf(point)] : 0; }
    /// The mean of the 2 x 2 pixels from `first`.
    [[nodiscard]] uint8_t meanAt(const glm::ivec2& first) const {
        const int sum = at(first) + at(first + 1) + at({first.x + 1, first.y}) + at({first.x, first.y + 1});
        return static_cast<uint8_t>((sum + 2) / 4);
    }
};

/// The signed distance field of an antialiased shape, at half its resolution. Texel (0, 0) covers the 2 x 2 pixels from
/// `first`. The field is 0 at `reach` pixels outside the shape.
Result<Bitmap> distanceFieldOf(const Bitmap& coverage, const glm::ivec2& first, const glm::ivec2& size, float reach);

} // namespace fwgl::labels
