#include "render/webgl2/outline/outline_drawer.hpp"

#include "render/outline/outline_list.hpp"
#include "render/webgl2/depth_bias.hpp"

namespace fwgl::webgl2 {
namespace {

/// A texture with a framebuffer. Canvases of many sizes may share it, so it only grows.
class Target {
public:
    explicit Target(GLenum format) : format_(format) {}

    void drawInto(const Frame& frame, TextureUnits& units) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
        const glm::uvec2 wanted = glm::max(size_, glm::uvec2(frame.width, frame.height));
        if (std::exchange(size_, wanted) == wanted) return;
        texture_.reset();
        sample(units);
        glTexStorage2D(GL_TEXTURE_2D, 1, format_, static_cast<GLsizei>(size_.x), static_cast<GLsizei>(size_.y));
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    void sample(TextureUnits& units) { units.select(baseTextureUnit, texture_.name()); }

private:
    GLenum format_;
    GlFramebuffer framebuffer_;
    GlTexture texture_;
    glm::uvec2 size_{0};
};

} // namespace

struct OutlineTargets {
    GlFramebuffer samples; ///< The multisampled mask, with the picture's depth buffer.
    Target mask{GL_R8};
    Target nearest{GL_RGBA8};
    Target overlay{GL_RGBA8}; ///< The strokes of all styles but the last.
};

namespace {

/// In the order of the steps of shaders/outline/outline-stroke.glsl.
enum class Step : uint8_t { searchRows, stroke, copy };

class OutlineDrawer {
public:
    OutlineDrawer(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass)
        : with_(&with), world_(&world), picture_(&picture), pass_(&pass), frame_(picture.frame),
          list_(frame_->outlines), state_(with.context.state), units_(with.context.units),
          targets_(with.targets->outline.get()) {}

    /// Leaves the picture's buffers bound again.
    Status drawStyle() {
        const OutlineStyle& style = list_->styles[pass_->step];
        FWGL_TRY(drawMask(style));
        targets_->nearest.drawInto(*frame_, *units_);
        FWGL_TRY(draw(Step::searchRows, targets_->mask, style));
        if (pass_->step + 1 < list_->styles.size()) {
            targets_->overlay.drawInto(*frame_, *units_);
            if (pass_->step == 0) clear(list_->rect);
            FWGL_TRY(draw(Step::stroke, targets_->nearest, style));
        }
        glBindFramebuffer(GL_FRAMEBUFFER, with_->buffers->framebuffer());
        state_->setScissor(nullptr);
        state_->setDepthTest(true);
        return {};
    }

    /// Draws into the picture's output, which the pass before has left bound.
    Status finish() {
        const std::span<const OutlineStyle> styles = list_->styles;
        state_->setViewport({0, 0, frame_->width, frame_->height});
        if (styles.size() > 1) FWGL_TRY(draw(Step::copy, targets_->overlay, {.rect = list_->rect}));
        FWGL_TRY(draw(Step::stroke, targets_->nearest, styles.back()));
        state_->setScissor(nullptr);
        if (!picture_->output) return {};
        units_->select(baseTextureUnit,
                       with_->context.images->targetOf(world_->assets, picture_->output)->output.texture());
        glGenerateMipmap(GL_TEXTURE_2D);
        return {};
    }

private:
    /// Returns the rectangle as GL counts it.
    Rect scissor(const Rect& rect) {
        const Rect flipped = flippedIf(pass_->clip.flipsY, rect, *frame_);
        state_->setScissor(&flipped);
        return flipped;
    }

    void clear(const Rect& rect) {
        scissor(rect);
        state_->setClearColor(vec4(0));
        glClear(GL_COLOR_BUFFER_BIT);
    }

    void bindSamples() {
        DrawBuffers& buffers = *with_->buffers;
        if (const glm::ivec3 sizes(buffers.sizeAndSamples()); !buffers.outlineMask.exists()) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffers.outlineMask.name());
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, sizes.z, GL_R8, sizes.x, sizes.y);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, targets_->samples.name());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers.outlineMask.name());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffers.depth());
    }

    Status drawMask(const OutlineStyle& style) {
        bindSamples();
        clear(style.rect);
        const DepthBias bias(DepthBias::Direction::nearer, pass_->clip);
        RenderPass one = *pass_;
        for (const DrawGroup& group : pass_->groups) {
            one.groups = {&group, 1};
            state_->setDepthTest(!list_->pass.keyOf(list_->pass.draws[group.first]).onTop);
            FWGL_TRY(with_->drawer->draw(*world_, *picture_, one, *with_->list, true));
        }
        const Rect rect = scissor(style.rect);
        const glm::ivec4 edges(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
        targets_->mask.drawInto(*frame_, *units_);
        glBlitFramebuffer(edges.x, edges.y, edges.z, edges.w, edges.x, edges.y, edges.z, edges.w, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        return {};
    }

    Status draw(Step step, Target& source, const OutlineStyle& style) {
        FWGL_LET(program, with_->context.programs->use(world_->assets, {pass_->screenKey}, 0));
        const Rect rect = scissor(style.rect);
        const std::array values = {style.color,
                                   vec4(rect.x, rect.y, rect.x + rect.width - 1, rect.y + rect.height - 1)};
        source.sample(*units_);
        state_->setBlended(step != Step::searchRows);
        state_->setCulling(false);
        state_->setDepthTest(false);
        program->setGroup({static_cast<int>(step), style.width, 0, 1});
        glUniform4fv((*program)[Program::features], values.size(), &values[0].x);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        return {};
    }

    const PartPass* with_;
    const World* world_;
    const Picture* picture_;
    const RenderPass* pass_;
    const Frame* frame_;
    const OutlineList* list_;
    RenderState* state_;
    TextureUnits* units_;
    OutlineTargets* targets_;
};

} // namespace

Status runOutlinePass(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass) {
    if (!with.submits) return with.drawer->draw(world, picture, pass, *with.list, false);
    if (!ensureReserve()) return outOfMemory();
    if (!with.targets->outline) with.targets->outline = std::make_shared<OutlineTargets>();
    OutlineDrawer drawer(with, world, picture, pass);
    return pass.pass ? drawer.drawStyle() : drawer.finish();
}

} // namespace fwgl::webgl2
