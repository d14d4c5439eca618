#include "render/webgl2/physical/backdrop.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr std::array<GLenum, 2> bothTargets = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};

} // namespace

void attachRadiance(DrawBuffers& buffers, GLenum format) {
    const bool isNew = !buffers.radiance.exists();
    if (const glm::ivec3 sizes(buffers.sizeAndSamples()); isNew) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers.radiance.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, sizes.z, format, sizes.x, sizes.y);
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, buffers.radiance.name());
    glDrawBuffers(2, bothTargets.data());
    constexpr std::array<GLfloat, 4> nothing{};
    glClearBufferfv(GL_COLOR, 1, nothing.data());
}

void detachRadiance() {
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &bothTargets[1]);
    glDrawBuffers(1, bothTargets.data());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, 0);
}

void Backdrop::refresh(const glm::uvec2& frameSize, GLenum format, DrawBuffers& buffers, TextureUnits& units) {
    const glm::ivec2 end(frameSize);
    const bool isNew = std::exchange(size_, frameSize) != frameSize;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    if (isNew) texture_.reset();
    units.select(backdropUnit, texture_.name());
    if (isNew) {
        glTexStorage2D(GL_TEXTURE_2D, std::bit_width(std::max(size_.x, size_.y)), format, end.x, end.y);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glBlitFramebuffer(0, 0, end.x, end.y, 0, 0, end.x, end.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer());
}

} // namespace fwgl::webgl2
