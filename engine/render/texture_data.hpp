// Texture preparation and billboard sizing, which must be identical in every backend.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// How texels are stored, which also says what colour space a sampler gives.
enum class TexelFormat : uint8_t {
    rgba8,       ///< Sampled as it is stored.
    srgb8Alpha8, ///< Stored as sRGB, and sampled as linear.
    rgb9e5,      ///< Linear, with a high dynamic range.
};

/// An image as a backend takes it. Colour is premultiplied by alpha, so that filtering bleeds none from transparent
/// texels.
struct TextureData {
    uint32_t width = 0;
    uint32_t height = 0;
    std::span<const std::byte> bytes; ///< Of the largest level. They are in the image, or in `owned`.
    TexelFormat format = TexelFormat::rgba8;
    /// The smaller levels, if they are given. A backend makes them for an 8-bit format.
    std::vector<std::span<const std::byte>> mipLevels;
    Buffer<std::byte> owned;
};

/// With `linear`, it is premultiplied in linear space. It is box-filtered down by an integer factor to fit `maxSize`.
Result<TextureData> premultipliedTexels(const Image& image, bool linear, uint32_t maxSize);
/// Grey, for an image that is loading, or a checker, for one that has failed.
Result<TextureData> placeholderTexels(ImageState state, bool linear);
/// An HDR file's own light. One that is larger than `maxSize` keeps every nth texel.
Result<TextureData> radianceTexels(const Image& image, uint32_t maxSize);
TextureData prefilteredTexels(const EnvironmentMap& map, uint32_t maxSize);

/// A billboard's scale along the eye's x and y. `toEye` is its model-view matrix.
vec2 billboardScale(const BatchKey& key, const InstanceData& instance, const dmat4& toEye,
                    const FrameUniforms& constants);

} // namespace fwgl
