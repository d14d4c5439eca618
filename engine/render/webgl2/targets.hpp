// What is drawn into, beside the canvas.
#pragma once

#include "render/frame.hpp"
#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {

/// A picture that ends up in a texture.
class Target {
public:
    /// Binds it for drawing, at the frame's size and with its anti-aliasing.
    void begin(const Frame& frame, TextureUnits& units);
    /// Leaves the texture bound to `imageUnit`.
    void finish(TextureUnits& units);
    GLuint texture() { return texture_.name(); }

private:
    GlFramebuffer drawn_;
    GlFramebuffer resolved_;
    GlRenderbuffer color_;
    GlRenderbuffer depth_;
    GlTexture texture_;
    std::array<GLsizei, 3> sizeAndSamples_{};
};

/// The layers of one depth texture.
class ShadowMaps {
public:
    /// It only grows, unless the side changes. Afterwards, maps that were drawn before `drawn` are still there.
    void reserve(uint32_t side, uint32_t layers, TextureUnits& units);
    /// Binds one map for drawing, and clears it.
    void begin(const ShadowRow& map);
    GLuint texture() { return texture_.name(); }

    Stamp drawn = 0;

private:
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    uint32_t side_ = 0;
    uint32_t layers_ = 0;
};

} // namespace fwgl::webgl2
