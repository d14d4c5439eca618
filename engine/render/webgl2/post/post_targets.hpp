// The textures of one picture's PostPlan.
#pragma once

#include "render/post/post_plan.hpp"
#include "render/webgl2/post_backend.hpp"

namespace fwgl::webgl2 {

/// Every device can multisample and filter this, and it takes half the bandwidth of half floats.
constexpr GLenum glowFormat = GL_RGB10_A2;

struct PostTargets {
    explicit PostTargets(const Device& device)
        : hasFloats_(device.enableFloatTargets()), hasFloatDepth_(device.features.hasClipControl) {}

    /// Makes the textures that are new or have changed, and frees the rest. It binds draw framebuffers of its own.
    Status update(const PostPlan& plan, TextureUnits& units);

    GLuint framebuffer(post::ImageId image) { return targets_[image]->framebuffer.name(); }
    void bind(post::ImageId image, uint32_t unit, TextureUnits& units);
    /// What a stored value of 1 stands for.
    [[nodiscard]] float scaleOf(post::ImageId image) const;

private:
    struct Target {
        post::ImageShape shape;
        GlTexture texture;
        GlFramebuffer framebuffer;
    };

    [[nodiscard]] GLenum internalFormatOf(post::Format format) const;

    std::vector<std::unique_ptr<Target>> targets_;
    bool hasFloats_;
    bool hasFloatDepth_;
};

} // namespace fwgl::webgl2
