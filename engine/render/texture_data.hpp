// Texture preparation and billboard sizing, which must be identical in every backend.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// One of a material's maps, as shaders read it.
struct MapRow {
    /// A colour map that is still loading samples as 0, whereas a missing map samples as 1.
    static constexpr float waiting = -1;

    TextureRow mapping;
    float state = 0; ///< 1 if it is to be sampled, 0 if it is missing, or `waiting`.
    float strength = 1;
    float blend = 0;     ///< A LayerBlend.
    float isEncoded = 0; ///< Set by a backend whose sampler returns sRGB where linear is needed.
};
using MapRows = std::array<MapRow, surfaceMapCount>;

MapRows mapRowsOf(const Assets& assets, const Material& material);

/// Whether a map holds sRGB colour, as opposed to linear data.
constexpr bool holdsColor(MaterialMap map) { return map >= MaterialMap::emissive && map <= MaterialMap::layer2; }

/// An image's RGBA with premultiplied alpha, so that filtering bleeds no colour from transparent texels. With `linear`,
/// it is premultiplied in linear space and encoded as sRGB again. It is box-filtered down by an integer factor to fit
/// `maxSize`.
struct Texels {
    uint32_t width = 0;
    uint32_t height = 0;
    std::span<const std::byte> bytes; ///< In the image, or in `owned`.
    Buffer<std::byte> owned;
};
Result<Texels> premultipliedTexels(const Image& image, bool linear, uint32_t maxSize);

/// Grey, for an image that is loading, or a checker, for one that has failed.
Result<Texels> placeholderTexels(ImageState state);

/// A billboard's scale along the eye's x and y. `toEye` is its model-view matrix.
vec2 billboardScale(const Assets& assets, const BatchKey& key, const InstanceData& instance, const dmat4& toEye,
                    const FrameUniforms& constants);

} // namespace fwgl
