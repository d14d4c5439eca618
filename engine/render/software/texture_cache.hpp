#pragma once

#include "render/resource_cache.hpp"
#include "render/texture_data.hpp"

namespace fwgl::software {

/// A UV coordinate, from the top left, and its screen-space derivatives.
struct TextureFootprint {
    vec2 point{0};
    vec2 dFdx{0};
    vec2 dFdy{0};
};

/// A texture's mipmaps, with trilinear filtering as on a GPU.
class MipChain {
public:
    [[nodiscard]] bool empty() const { return levels_.empty(); }
    [[nodiscard]] vec2 size() const { return {levels_[0].width, levels_[0].height}; }
    Status fill(Result<TextureData> prepared, bool linear);
    /// Not premultiplied.
    [[nodiscard]] vec4 sample(const TextureFootprint& at, const SamplerState& sampling) const;

private:
    struct Level {
        uint32_t width = 0;
        uint32_t height = 0;
        size_t start = 0;
    };
    using Texel = std::array<uint8_t, 4>;

    [[nodiscard]] vec4 sampleLevel(const Level& level, const vec2& point, const SamplerState& sampling) const;

    Buffer<Level> levels_;
    Buffer<Texel> texels_;
    bool isLinear_ = false;
};

/// The cube-map face that a direction points at, in the order +X, -X, +Y, -Y, +Z, -Z.
size_t cubeFaceOf(const vec3& direction);

/// A bilinear sample of RGB9_E5 texels. `repeats` wraps u, as an equirectangular map needs.
vec3 sampleRadiance(std::span<const uint32_t> texels, uint32_t width, const vec2& point, bool repeats = true);

/// One renderer's mipmapped copies of images, with the same placeholders as on a GPU.
class TextureCache {
public:
    Result<const MipChain*> of(const Assets& assets, Slot image, bool linear);
    /// Stores a render target's premultiplied pixels, until `invalidateRenderTargets`.
    Status storeRenderTarget(const Assets& assets, const RenderTarget& renderTarget, std::span<const std::byte> pixels);
    void invalidateRenderTargets() { renderTargetsSince_ = nextStamp(); }
    void forgetRemoved(const Assets& assets) { copies_.forgetRemoved(assets.images); }

    /// False while a render target is drawn, when all of them sample as grey.
    bool samplesRenderTargets = true;

private:
    /// Two versions: sampled as stored, and decoded from sRGB to linear.
    struct Copy {
        std::array<MipChain, 2> versions;
        std::array<Stamp, 2> filled{};
    };

    ResourceCache<Copy> copies_;
    Copy grey_;
    Copy checker_;
    Stamp renderTargetsSince_ = 0;
};

} // namespace fwgl::software
