#pragma once

#include "render/resource_cache.hpp"
#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/targets.hpp"

namespace fwgl::webgl2 {

/// Uploads a video's current picture to the bound texture, premultiplied, if the page has one newer than `since`, and
/// gives that picture's number.
using VideoUpload = double (*)(Handle image, double since);

/// One context's textures and samplers, with stand-ins: grey while an image loads, and a checker if it fails.
class GpuImages {
public:
    /// What a sampler is to give. `radiance` is an HDR file's own light, and `environment` its blurred levels.
    enum class Use : uint8_t { asWritten, linear, radiance, environment };

    GpuImages(TextureUnits& units, VideoUpload uploadVideo) : units_(&units), uploadVideo_(uploadVideo) {}

    /// False if it has been bound as written, since it cannot be had as was asked.
    Result<bool> bind(uint32_t unit, const Assets& assets, Slot image, const SamplerState& sampling, Use use);
    /// Where a camera's picture is drawn. Null if memory has run out.
    Target* targetOf(const Assets& assets, Slot image);
    void sampleUnfiltered(uint32_t unit) {
        units_->setSampler(unit, samplerFor({.filter = Filter::nearest, .mipmaps = false}));
    }
    void forgetRemoved(const Assets& assets) { copies_.forgetRemoved(assets.images); }

    /// The cameras' pictures that may be shown. The rest are grey.
    std::span<const RenderTarget> renderTargets;

private:
    struct Copy {
        std::array<GlTexture, 4> textures; ///< By Use.
        std::array<Stamp, 4> uploaded{};
        double videoPicture = 0;
        Target target;
        DataTexture numbers;
    };

    Result<bool> bindReady(uint32_t unit, const Image& image, Handle handle, Use use);
    Status upload(const Image& image, Use use) const;
    GLuint samplerFor(const SamplerState& sampling);

    TextureUnits* units_;
    VideoUpload uploadVideo_;
    ResourceCache<Copy> copies_;
    GlTexture grey_;
    GlTexture checker_;
    std::array<GlSampler, size_t{3} * 3 * 2 * 2> samplers_;
};

} // namespace fwgl::webgl2
