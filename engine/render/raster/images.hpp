#pragma once

#include "render/mirror.hpp"
#include "render/surfaces.hpp"

namespace fwgl::raster {

/// A point of an image, from its top left, and how far it moves for a step of one pixel along x and along y.
struct Footprint {
    vec2 point{0};
    vec2 alongX{0};
    vec2 alongY{0};
};

/// An image and its smaller copies, filtered as a GPU does it.
class Mipmaps {
public:
    [[nodiscard]] bool empty() const { return levels_.empty(); }
    Status fill(Result<Texels> prepared, bool inLinearLight);
    /// Not premultiplied.
    [[nodiscard]] vec4 sample(const Footprint& at, const Sampling& sampling) const;

private:
    struct Level {
        uint32_t width = 0;
        uint32_t height = 0;
        size_t start = 0;
    };
    using Texel = std::array<uint8_t, 4>;

    [[nodiscard]] vec4 sampleLevel(const Level& level, const vec2& point, const Sampling& sampling) const;

    Buffer<Level> levels_;
    Buffer<Texel> texels_;
    bool isLinear_ = false;
};

/// Filters packed radiance. It repeats across if it is a panorama.
vec3 sampleRadiance(std::span<const uint32_t> texels, uint32_t width, const vec2& point, bool repeats = true);

/// One renderer's copies of images, with the same stand-ins as on a GPU.
class Images {
public:
    Result<const Mipmaps*> of(const Assets& assets, Slot image, bool inLinearLight);
    /// Gives a camera's image its picture, which is premultiplied, until `forgetFeeds`.
    Status showFeed(const Assets& assets, const Feed& feed, std::span<const std::byte> pixels);
    void forgetFeeds() { feedsSince_ = nextStamp(); }
    void forgetRemoved(const Assets& assets) { copies_.forgetRemoved(assets.images); }

    /// While a feed is drawn, all of them are grey.
    bool showsFeeds = true;

private:
    /// As written, and in linear light.
    struct Copy {
        std::array<Mipmaps, 2> versions;
        std::array<Stamp, 2> filled{};
    };

    Mirror<Copy> copies_;
    Copy grey_;
    Copy checker_;
    Stamp feedsSince_ = 0;
};

} // namespace fwgl::raster
