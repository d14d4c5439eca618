// What every backend must work out alike about a batch's surface.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// One of a material's maps, as shaders read it.
struct MapRow {
    /// A colour that has yet to load counts as nothing, where a missing map would count as white.
    static constexpr float waiting = -1;

    TextureRow mapping;
    float state = 0; ///< 1 if it is to be sampled, 0 if it is missing, or `waiting`.
    float strength = 1;
    float blend = 0;     ///< A LayerBlend.
    float isEncoded = 0; ///< For a backend to set, where its sampler gives sRGB but linear light is needed.
};
using MapRows = std::array<MapRow, surfaceMapCount>;

MapRows mapRowsOf(const Assets& assets, const Material& material);

/// Whether a map holds colours, and not plain numbers.
constexpr bool holdsColor(Map map) { return map >= Map::emissive && map <= Map::layer2; }

/// An image's RGBA, premultiplied so that filtering lets no colour out of transparent pixels. With `inLinearLight` the
/// product is taken there, and encoded again. It is averaged down by a whole factor to fit `largestSide`.
struct Texels {
    uint32_t width = 0;
    uint32_t height = 0;
    std::span<const std::byte> bytes; ///< In the image, or in `owned`.
    Buffer<std::byte> owned;
};
Result<Texels> texelsOf(const Image& image, bool inLinearLight, uint32_t largestSide);

/// Grey, for an image that is loading, or a checker, for one that has failed.
Result<Texels> standInFor(ImageState state);

/// How much a card is stretched along x and y of the eye. `toEye` is its own matrix.
vec2 cardScale(const Assets& assets, const BatchKey& key, const Look& look, const dmat4& toEye,
               const Constants& constants);

} // namespace fwgl
