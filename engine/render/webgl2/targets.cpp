#include "render/webgl2/targets.hpp"

namespace fwgl::webgl2 {

void Target::begin(const Frame& frame, TextureUnits& units) {
    // WebGL2 promises four samples.
    const std::array wanted = {static_cast<GLsizei>(frame.width), static_cast<GLsizei>(frame.height),
                               frame.antialias ? 4 : 0};
    if (std::exchange(sizeAndSamples_, wanted) != wanted) {
        const auto [width, height, samples] = wanted;
        units.select(imageUnit, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
        glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
        for (const bool isDepth : {false, true}) {
            const GLuint buffer = (isDepth ? depth_ : color_).name();
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, isDepth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width,
                                             height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                      GL_RENDERBUFFER, buffer);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
}

void Target::finish(TextureUnits& units) {
    const auto [width, height, samples] = sizeAndSamples_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    units.select(imageUnit, texture_.name());
}

void ShadowMaps::reserve(uint32_t side, uint32_t layers, TextureUnits& units) {
    if (side == side_ && layers <= layers_) return;
    side_ = side;
    layers_ = layers;
    drawn = 0;
    framebuffer_.reset();
    texture_.reset();
    units.select(shadowMapsUnit, texture_.name());
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT24, static_cast<GLsizei>(side), static_cast<GLsizei>(side),
                   static_cast<GLsizei>(layers));
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void ShadowMaps::begin(const ShadowRow& map) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, static_cast<GLint>(map.layer));
    const auto side = static_cast<GLsizei>(static_cast<float>(side_) * map.side);
    const auto corner = static_cast<GLint>(map.corner);
    glViewport(corner % 2 * side, corner / 2 * side, side, side);
    glScissor(corner % 2 * side, corner / 2 * side, side, side);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace fwgl::webgl2
