// The HDR target that a picture with glass is drawn into beside its colour buffer, and the copy that glass samples.
#pragma once

#include "render/webgl2/physical_backend.hpp"

namespace fwgl::webgl2 {

/// `format` is RGBA16F, or SRGB8_ALPHA8 on a device that cannot draw into floats, where light is clipped at white.
void attachRadiance(DrawBuffers& buffers, GLenum format);
void detachRadiance();

struct Backdrop {
    /// Resolves the HDR target of the bound buffers, and leaves the copy bound to `backdropUnit`.
    void refresh(const glm::uvec2& frameSize, GLenum format, DrawBuffers& buffers, TextureUnits& units);

private:
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    glm::uvec2 size_{0};
};

} // namespace fwgl::webgl2
