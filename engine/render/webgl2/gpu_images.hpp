#pragma once

#include "render/resource_cache.hpp"
#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/device.hpp"
#include "render/webgl2/targets.hpp"
#include "render/webgl2/upload_budget.hpp"

namespace fwgl::webgl2 {

/// One context's textures and samplers, with placeholders: grey while an image loads, and a checker if it fails.
class GpuImages {
public:
    /// What a sampler is to give. `radiance` is an HDR file's own light, and `environment` its prefiltered levels. An
    /// image that staysEncoded gives `encoded` for `linear`.
    enum class Use : uint8_t { encoded, linear, radiance, environment };

    /// Where a camera's picture is drawn, and where it ends up.
    struct CameraTarget {
        DrawBuffers buffers;
        TextureTarget output;
    };

    GpuImages(TextureUnits& units, const Device& device) : units_(&units), device_(&device) {}

    Status bind(uint32_t unit, const Assets& assets, Slot image, const SamplerState& sampling, Use use);
    Status uploadAhead(const Assets& assets, Slot slot, Use use, UploadBudget& budget);
    /// Null if memory has run out.
    CameraTarget* targetOf(const Assets& assets, Slot image);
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
        std::array<uint32_t, 2> sentRows{}; ///< By `uploadAhead`, as `encoded` and as `linear`.
        double videoFrame = 0;
        CameraTarget target;
        DataTexture numbers;
    };

    Status bindReady(uint32_t unit, const Assets& assets, Slot slot, Use use);
    Status upload(const Assets& assets, Slot slot, Use use) const;
    GLuint samplerFor(const SamplerState& sampling);

    TextureUnits* units_;
    const Device* device_;
    ResourceCache<Copy> copies_;
    std::array<GlTexture, 4> placeholders_; ///< Grey and the checker, each as `encoded` and as `linear`.
    std::array<GlSampler, size_t{3} * 3 * 2 * 2> samplers_;
};

} // namespace fwgl::webgl2
