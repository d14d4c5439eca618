#include "render/webgl2/contact/passes.hpp"

#include "render/contact/contact_shadow.hpp"

namespace fwgl::webgl2 {
namespace {

/// A texture with a framebuffer that draws into it.
class Target {
public:
    void drawInto(GLenum format, const glm::uvec2& size, TextureUnits& units) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        if (std::exchange(size_, size) == size) return;
        const bool isDepth = format == GL_DEPTH_COMPONENT16;
        texture_.reset();
        sampleAt(baseTextureUnit, units);
        glTexStorage2D(GL_TEXTURE_2D, 1, format, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, isDepth ? GL_NEAREST : GL_LINEAR);
        for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               texture_.name(), 0);
    }
    void sampleAt(uint32_t unit, TextureUnits& units) {
        units.select(unit, texture_.name());
        units.setSampler(unit, 0);
    }

private:
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    glm::uvec2 size_{0};
};

} // namespace

/// These are of the largest size, so that pictures can take turns at them.
struct ContactTargets {
    Target undersides;
    Target tops;
    std::array<Target, 2> layers;
};

struct ContactTexture {
    Target target;
};

namespace {

/// The values of `group_.x` in shaders/contact/contact-texture.glsl.
enum class Step : uint8_t { layers, blur, composite };

void beginDepthMap(const ContactPass& with, const ContactShadow& shadow, const ShadowPass& map) {
    RenderState& state = *with.context.state;
    ContactTargets& targets = **with.targets;
    Target& target = &map == &shadow.tops ? targets.tops : targets.undersides;
    target.drawInto(GL_DEPTH_COMPONENT16, glm::uvec2(ContactShadow::maxSide * ContactShadow::supersampling),
                    *with.context.units);
    state.setScissor(&map.tile);
    state.setViewport(map.tile);
    state.setBlended(false);
    state.setDepthTest(true);
    state.setReversedDepth(false);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void drawTexture(const ContactPass& with, const ContactShadow& shadow, Program& program) {
    RenderState& state = *with.context.state;
    TextureUnits& units = *with.context.units;
    ContactTargets& targets = **with.targets;
    state.setScissor(nullptr);
    state.setViewport({0, 0, shadow.size.x, shadow.size.y});
    state.setBlended(false);
    state.setCulling(false);
    targets.tops.sampleAt(backdropUnit, units);

    Target* source = &targets.undersides;
    const auto draw = [&](Step step, Target& target, float height, const std::array<vec4, 2>& values) {
        if (step == Step::composite) target.drawInto(GL_R8, shadow.size, units);
        else target.drawInto(GL_RGBA8, glm::uvec2(ContactShadow::maxSide), units);
        std::exchange(source, &target)->sampleAt(baseTextureUnit, units);
        program.setGroup({static_cast<int>(step), height, 0, 1});
        glUniform4fv(program[Program::features], 2, &values[0].x);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };
    draw(Step::layers, targets.layers[0], shadow.ground, {shadow.reaches, shadow.fullHeights});
    vec4 blurred(1);
    for (int layer = 0; layer < 4; ++layer) {
        const float spacing = shadow.tapSpacings[layer];
        draw(Step::blur, targets.layers[1], 0, {vec4(spacing, 0, shadow.size), blurred});
        draw(Step::blur, targets.layers[0], 0, {vec4(0, spacing, shadow.size), blurred});
        blurred[layer] = 0;
    }
    draw(Step::composite, (*with.texture)->target, shadow.floor, {std::bit_cast<vec4>(ContactShadow::layerOpacities)});
}

void drawGround(const ContactPass& with, const Frame& frame, const ClipConvention& clip, Program& program) {
    const ContactShadow& shadow = *frame.contactShadow;
    const mat4 toEye = shadow.toEye;
    const mat4 toClip = multiply(clip.apply(frame.fittedProjection), shadow.toEye);
    glUniformMatrix4fv(program[Program::modelView], 1, GL_FALSE, &toEye[0].x);
    glUniformMatrix4fv(program[Program::modelViewProjection], 1, GL_FALSE, &toClip[0].x);
    program.setGroup({shadow.opacity, ContactShadow::seenThroughGlass, 0, 0});
    (*with.texture)->target.sampleAt(baseTextureUnit, *with.context.units);
    with.context.state->setBlended(true);
    with.context.state->setCulling(false);
    with.context.state->setDepthTest(true);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace

Status runContactPass(const ContactPass& with, const World& world, const Picture& picture, const RenderPass& pass) {
    const ContactShadow& shadow = *picture.frame->contactShadow;
    if (!ensureReserve()) return outOfMemory();
    if (!*with.targets) *with.targets = std::make_shared<ContactTargets>();
    if (!*with.texture) *with.texture = std::make_shared<ContactTexture>();
    if (pass.shadow) {
        if (with.submits) beginDepthMap(with, shadow, *pass.shadow);
        return with.drawer->draw(world, picture, pass, *with.list, with.submits);
    }
    FWGL_LET(program, with.context.programs->use(world.assets, shaderKeyOf(pass.screenKey, picture.lighting), 0));
    if (!with.submits) return {};
    if (pass.screenKey.screen == Screen::contactTexture) drawTexture(with, shadow, *program);
    else drawGround(with, *picture.frame, pass.clip, *program);
    return {};
}

} // namespace fwgl::webgl2
