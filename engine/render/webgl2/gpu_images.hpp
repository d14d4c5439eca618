#pragma once

#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/texture_units.hpp"
#include "scene/assets.hpp"

namespace fwgl::webgl2 {

/// One context's textures and samplers, with stand-ins: grey while an image loads, and a checker if it fails.
class GpuImages {
public:
    Status bind(const Assets& assets, Slot image, const Sampling& sampling, TextureUnits& units);
    void forgetRemoved(const Assets& assets) { textures_.forgetRemoved(assets.images); }

private:
    GLuint samplerFor(const Sampling& sampling);

    Mirror<GlTexture> textures_;
    GlTexture grey_;
    GlTexture checker_;
    std::array<GlSampler, size_t{3} * 3 * 2 * 2> samplers_;
};

} // namespace fwgl::webgl2
