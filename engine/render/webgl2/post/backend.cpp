// Sets up the passes of a PostPlan.
#include "render/webgl2/post/backend.hpp"

#include "render/webgl2/post/post_targets.hpp"

namespace fwgl::webgl2 {
namespace {

using Context = PhysicalBackend::Context;

/// Glass's HDR target is attachment 1.
constexpr GLenum glowAttachment = GL_COLOR_ATTACHMENT2;

void attachGlow(DrawBuffers& buffers, bool hasGlass) {
    if (const glm::ivec3 sizes(buffers.sizeAndSamples()); !buffers.glow.exists()) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers.glow.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, sizes.z, glowFormat, sizes.x, sizes.y);
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, glowAttachment, GL_RENDERBUFFER, buffers.glow.name());
    const std::array<GLenum, 3> targets = {GL_COLOR_ATTACHMENT0, hasGlass ? GLenum{GL_COLOR_ATTACHMENT1} : GL_NONE,
                                           glowAttachment};
    glDrawBuffers(targets.size(), targets.data());
    constexpr std::array<GLfloat, 4> nothing{};
    glClearBufferfv(GL_COLOR, 2, nothing.data());
}

/// Resolves the bound buffers into the plan's images, and discards them.
void capture(const PostPlan& plan, PostTargets& targets, DrawBuffers& buffers) {
    const glm::ivec2 size(plan.images[plan.color].size);
    const auto blit = [&](post::ImageId image, GLbitfield bits) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets.framebuffer(image));
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, bits, GL_NEAREST);
    };
    if (plan.depth) blit(plan.depth, GL_DEPTH_BUFFER_BIT);
    if (plan.glow) {
        constexpr GLenum color = GL_COLOR_ATTACHMENT0;
        glReadBuffer(glowAttachment);
        blit(plan.glow, GL_COLOR_BUFFER_BIT);
        glReadBuffer(color);
        glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer());
        glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &glowAttachment);
        glDrawBuffers(1, &color);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, glowAttachment, GL_RENDERBUFFER, 0);
    }
    resolveTo(targets.framebuffer(plan.color), size);
}

/// Makes the program current that draws a user's effect, or else passes the picture on as it is.
Result<Program*> useEffect(const Context& context, const Assets& assets, const RenderPass& pass) {
    const ShaderKey key{pass.screenKey};
    FWGL_LET(program, context.programs->use(assets, key, pass.screenMaterial));
    if (!program) return context.programs->use(assets, key, 0);
    if (!pass.screenMaterial) return program;
    uint32_t unit = firstCustomUnit;
    for (const MaterialMap map : {MaterialMap::shaderMap1, MaterialMap::shaderMap2}) {
        const Slot texture = assets.materials[pass.screenMaterial].map(map);
        const SamplerState sampling =
            texture ? static_cast<const SamplerState&>(assets.textures[texture]) : SamplerState();
        FWGL_TRY(context.images->bind(unit++, assets, assets.imageOf(texture), sampling, GpuImages::Use::encoded));
    }
    return program;
}

Status beginStep(const Context& context, const Assets& assets, const Picture& picture, const RenderPass& pass,
                 PostTargets& targets) {
    const PostPlan& plan = *picture.post;
    const post::Step& step = plan.steps[pass.step];
    const glm::uvec2 size =
        step.output ? plan.images[step.output].size : glm::uvec2(picture.frame->width, picture.frame->height);
    GLuint output = step.output ? targets.framebuffer(step.output) : 0;
    if (!step.output && picture.output)
        output = context.images->targetOf(assets, picture.output)->output.framebuffer(size, *context.units);
    glBindFramebuffer(GL_FRAMEBUFFER, output);
    RenderState& state = *context.state;
    state.setViewport({0, 0, size.x, size.y});
    if (pass.pass) {
        state.setBlended(false);
        state.setDepthTest(true);
        state.setReversedDepth(pass.clip.isReversed);
        glClear(GL_DEPTH_BUFFER_BIT);
        return {};
    }
    FWGL_LET(program, useEffect(context, assets, pass));
    for (uint32_t i = 0; i < step.inputs.size() && step.inputs[i]; ++i)
        targets.bind(step.inputs[i], firstMapUnit + i, *context.units);
    const vec2 scales(targets.scaleOf(step.inputs[0]), targets.scaleOf(step.inputs[1]));
    // shaders/post/effect-prelude.glsl names these.
    const std::array values = {vec4(1.0F / vec2(size), step.weights * scales / targets.scaleOf(step.output)),
                               step.parameters};
    glUniform4fv((*program)[Program::features], values.size(), &values[0].x);
    return {};
}

} // namespace

Status beginPassWithEffects(const Context& context, const Assets& assets, const Picture& picture,
                            const RenderPass& pass, DrawBuffers& buffers, std::shared_ptr<PostTargets>& targets) {
    using enum RenderPass::Type;
    const PostPlan& plan = *picture.post;
    if (!ensureReserve()) return outOfMemory();
    if (!targets) targets = std::make_shared<PostTargets>(*context.device);
    const bool isStep = pass.type == effect || pass.type == composite || pass.type == capture;
    if (isStep && pass.step == 0) FWGL_TRY(targets->update(plan, *context.units));
    if (pass.type == capture) webgl2::capture(plan, *targets, buffers);
    else if (isStep) return beginStep(context, assets, picture, pass, *targets);
    if (pass.type != opaque) return {};
    if (plan.occlusion) targets->bind(plan.occlusion, backdropUnit, *context.units);
    if (plan.glow) attachGlow(buffers, picture.frame->hasGlass);
    return {};
}

} // namespace fwgl::webgl2
