#pragma once

#include <array>
#include <glm/ext/vector_uint4_sized.hpp>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::software {

/// Depth and premultiplied colour, with one sample per pixel or four (MSAA), top row first.
class Framebuffer {
public:
    using Depths = std::array<float, 4>;

    /// With a null `background` it is depth-only, as for a shadow map.
    Status reset(uint32_t width, uint32_t height, bool antialias, const vec4* background);

    [[nodiscard]] uint32_t width() const { return width_; }
    [[nodiscard]] uint32_t height() const { return height_; }
    [[nodiscard]] uint32_t sampleCount() const { return count_; }
    /// From the top left of its pixel.
    [[nodiscard]] dvec2 samplePosition(uint32_t sample) const {
        const auto& [x, y] = samplePositions[count_ == 1 ? 4 : sample];
        return dvec2(x, y) / static_cast<double>(subpixels);
    }
    [[nodiscard]] bool hasColors() const { return !colors_.empty(); }
    [[nodiscard]] float depthAt(size_t pixel) const { return depths_[pixel * count_]; }
    /// A bit for each sample that nothing opaque has covered.
    [[nodiscard]] uint32_t emptyAt(size_t pixel) const;

    /// Calls `visit(x, y, covered, depths)` for each pixel where a covered sample passes the depth test. The corners
    /// are in pixels, inside the viewport, with a depth from 0 to 1.
    template <class Visit>
    void rasterize(const std::array<dvec3, 3>& corners, Visit visit) const;

    void clearDepths() { std::ranges::fill(depths_, 1.0F); }
    void writeDepths(size_t pixel, uint32_t covered, const Depths& depths);
    /// It blends with the "over" operator, or else replaces what is there.
    void writeColor(size_t pixel, uint32_t covered, const vec4& color, bool blends);

    /// Until the next reset, it also keeps each sample's linear light, from 0 to 64, which glass shows.
    Status addRadiance();
    [[nodiscard]] bool hasRadiance() const { return !radiance_.empty(); }
    void writeRadiance(size_t pixel, uint32_t covered, const vec4& light, bool blends);
    /// The mean of the pixel's samples.
    [[nodiscard]] vec4 radianceAt(size_t pixel) const;

    /// The mean of each pixel's samples, as RGBA bytes.
    Status resolve(bool isPremultiplied, Buffer<std::byte>& pixels) const;

private:
    static constexpr int64_t subpixels = 256;
    /// The standard 4x MSAA sample positions, and then the pixel centre.
    static constexpr std::array<std::array<int64_t, 2>, 5> samplePositions = {
        {{96, 224}, {224, 160}, {32, 96}, {160, 32}, {128, 128}}};

    /// An edge function, which is negative outside the triangle. Fixed point keeps adjacent triangles watertight: a
    /// sample is never covered twice or missed.
    struct Edge {
        int64_t perX = 0;
        int64_t perY = 0;
        int64_t offset = 0;

        [[nodiscard]] int64_t at(int64_t x, int64_t y) const { return (perX * x) + (perY * y) + offset; }
    };
    struct Triangle {
        std::array<Edge, 3> edges;
        dvec3 depth{0}; ///< The depth plane: its x and y slopes per subpixel, and its value at the origin.
        glm::ivec2 low{0};
        glm::ivec2 high{-1};
    };

    [[nodiscard]] Triangle setUp(const std::array<dvec3, 3>& corners) const;
    [[nodiscard]] static glm::ivec2 spanOf(const Triangle& triangle, int y);

    uint32_t width_ = 0;
    uint32_t height_ = 0;
    uint32_t count_ = 1;
    Buffer<float> depths_;
    Buffer<std::array<uint8_t, 4>> colors_;
    Buffer<glm::u16vec4> radiance_; ///< Square roots, which keep dim light precise.
};

template <class Visit>
void Framebuffer::rasterize(const std::array<dvec3, 3>& corners, Visit visit) const {
    const Triangle triangle = setUp(corners);
    for (int y = triangle.low.y; y <= triangle.high.y; ++y) {
        const glm::ivec2 span = spanOf(triangle, y);
        for (int x = span[0]; x <= span[1]; ++x) {
            const float* stored = &depths_[((static_cast<size_t>(y) * width_) + static_cast<size_t>(x)) * count_];
            uint32_t covered = 0;
            Depths depths{};
            for (uint32_t i = 0; i < count_; ++i) {
                const int64_t across = (x * subpixels) + samplePositions[count_ == 1 ? 4 : i][0];
                const int64_t down = (y * subpixels) + samplePositions[count_ == 1 ? 4 : i][1];
                const auto& [a, b, c] = triangle.edges;
                if ((a.at(across, down) | b.at(across, down) | c.at(across, down)) < 0) continue;
                depths[i] = static_cast<float>(glm::dot(triangle.depth, dvec3(across, down, 1)));
                if (depths[i] <= stored[i]) covered |= 1U << i;
            }
            if (covered != 0) visit(static_cast<uint32_t>(x), static_cast<uint32_t>(y), covered, depths);
        }
    }
}

} // namespace fwgl::software
