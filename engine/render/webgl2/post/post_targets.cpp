#include "render/webgl2/post/post_targets.hpp"

namespace fwgl::webgl2 {

using post::Format;

Status PostTargets::update(const PostPlan& plan, TextureUnits& units) {
    if (!itemOf(targets_, plan.images.size() - 1)) return outOfMemory();
    while (targets_.size() > plan.images.size()) targets_.pop_back();
    for (size_t i = 1; i < targets_.size(); ++i) {
        Target& target = *targets_[i];
        const post::ImageShape& shape = plan.images[i];
        if (std::exchange(target.shape, shape) == shape) continue;
        const bool isDepth = shape.format == Format::depth;
        const glm::ivec2 size(shape.size);
        target.framebuffer.reset();
        target.texture.reset();
        units.select(firstMapUnit, target.texture.name());
        glTexStorage2D(GL_TEXTURE_2D, 1, internalFormatOf(shape.format), size.x, size.y);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, isDepth ? GL_NEAREST : GL_LINEAR);
        for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer.name());
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               target.texture.name(), 0);
    }
    return {};
}

void PostTargets::bind(post::ImageId image, uint32_t unit, TextureUnits& units) {
    units.select(unit, targets_[image]->texture.name());
    units.setSampler(unit, 0);
}

float PostTargets::scaleOf(post::ImageId image) const {
    const post::ImageShape& shape = targets_[image]->shape;
    return shape.format == Format::light && hasFloats_ ? 1 : shape.range;
}

GLenum PostTargets::internalFormatOf(Format format) const {
    switch (format) {
    // A blit needs the format of DrawBuffers.
    case Format::depth: return hasFloatDepth_ ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
    case Format::glow: return glowFormat;
    case Format::light: return hasFloats_ ? GL_RGBA16F : GL_SRGB8_ALPHA8;
    default: return GL_RGBA8;
    }
}

} // namespace fwgl::webgl2
