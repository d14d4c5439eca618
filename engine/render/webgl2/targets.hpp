// What is drawn into, beside the canvas.
#pragma once

#include "render/frame.hpp"
#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {

/// The colour and depth buffers that a picture is drawn into. Their contents last only until `resolveTo`, so a tiled
/// GPU never writes them to memory.
class DrawBuffers {
public:
    void bind(const glm::uvec2& size, bool isMultisampled, bool hasFloatDepth);
    GLuint framebuffer() { return framebuffer_.name(); }
    GLuint depth() { return depth_.name(); }
    [[nodiscard]] const glm::uvec3& sizeAndSamples() const { return sizeAndSamples_; }

    /// What outlined objects cover. It is allocated by the part `outline`, and a new size frees it.
    GlRenderbuffer outlineMask;
    /// The HDR target, which is allocated and attached only for a picture that needs it. A new size frees it.
    GlRenderbuffer radiance;
    /// The same for the light that blooms.
    GlRenderbuffer glow;

private:
    GlFramebuffer framebuffer_;
    GlRenderbuffer color_;
    GlRenderbuffer depth_;
    glm::uvec3 sizeAndSamples_{0};
};

/// Blits the bottom left of the bound DrawBuffers to a framebuffer, discards them, and leaves that framebuffer bound.
void resolveTo(GLuint output, const glm::uvec2& size);

/// A texture that can be drawn into.
class TextureTarget {
public:
    /// Leaves the texture bound to `baseTextureUnit`.
    GLuint framebuffer(const glm::uvec2& size, TextureUnits& units);
    GLuint texture() { return texture_.name(); }

private:
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    glm::uvec2 size_{0};
};

/// The layers of one depth texture.
class ShadowAtlas {
public:
    /// `size` is the side and the layers. A new size loses the contents.
    void bindTexture(const glm::uvec2& size, TextureUnits& units);
    void bindLayer(uint32_t layer);

private:
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    glm::uvec2 size_{0};
};

} // namespace fwgl::webgl2
