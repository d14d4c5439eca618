#include "render/webgl2/targets.hpp"

namespace fwgl::webgl2 {

void DrawBuffers::bind(const glm::uvec2& size, bool isMultisampled, bool hasFloatDepth) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    // WebGL2 promises four samples.
    const glm::uvec3 wanted(size, isMultisampled ? 4 : 0);
    if (std::exchange(sizeAndSamples_, wanted) == wanted) return;
    outlineMask.reset();
    radiance.reset();
    glow.reset();
    const auto attach = [&](GlRenderbuffer& buffer, GLenum attachment, GLenum format) {
        const glm::ivec3 sizes(wanted);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, sizes.z, format, sizes.x, sizes.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(color_, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(depth_, GL_DEPTH_ATTACHMENT, hasFloatDepth ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24);
}

void resolveTo(GLuint output, const glm::uvec2& size) {
    const glm::ivec2 end(size);
    // Depth is discarded before the blit, which ends the GPU's render pass.
    constexpr std::array<GLenum, 2> attachments = {GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, attachments.data());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, output);
    glBlitFramebuffer(0, 0, end.x, end.y, 0, 0, end.x, end.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, &attachments[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, output);
}

GLuint TextureTarget::framebuffer(const glm::uvec2& size, TextureUnits& units) {
    units.select(baseTextureUnit, texture_.name());
    if (std::exchange(size_, size) != size) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    return framebuffer_.name();
}

void ShadowAtlas::bindTexture(const glm::uvec2& size, TextureUnits& units) {
    const bool isNew = std::exchange(size_, size) != size;
    if (isNew) {
        framebuffer_.reset();
        texture_.reset();
    }
    units.select(shadowAtlasUnit, texture_.name());
    if (!isNew) return;
    const auto side = static_cast<GLsizei>(size.x);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT24, side, side, static_cast<GLsizei>(size.y));
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void ShadowAtlas::bindLayer(uint32_t layer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, static_cast<GLint>(layer));
}

} // namespace fwgl::webgl2
