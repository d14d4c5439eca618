// Keeps the running mean of a still picture's samples. See pipeline/refinement.hpp.
#include "render/pipeline/refinement.hpp"

#include "render/webgl2/renderer.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr ShaderKey copyKey{{.screen = Screen::copy, .isTextureEncoded = true}};

} // namespace

/// For a frame in which nothing has changed. Returns whether a sample is to be drawn.
Result<bool> Renderer::chooseSample(const Assets& assets, GpuView& view) {
    using namespace refinement;
    if (!device_.features.canBlitToCanvas || view.stillFrames == delayFrames + sampleCount) return false;
    if (view.stillFrames < delayFrames) {
        ++view.stillFrames;
        return false;
    }
    FWGL_LET(isReady, programs_.request(assets, copyKey, 0));
    if (isReady) view.pipeline.sample = view.stillFrames++ - delayFrames;
    return isReady;
}

/// Blends the mean so far over the sample that the canvas has just been given, and keeps the result. The canvas cannot
/// keep it itself, since other views may share the context.
Status Renderer::accumulate(const Assets& assets, GpuView& view) {
    const uint32_t sample = view.pipeline.sample;
    const Frame& frame = *view.pipeline.picture(0).frame;
    const glm::ivec2 size(frame.width, frame.height);
    if (!view.mean) view.mean.emplace();
    const GLuint mean = view.mean->framebuffer(size, units_);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (sample > 0) {
        FWGL_TRY(programs_.use(assets, copyKey, 0).status());
        images_.sampleUnfiltered(baseTextureUnit);
        state_.setBlended(true);
        state_.setCulling(false);
        state_.setDepthTest(false);
        glBlendColor(0, 0, 0, 1 / static_cast<float>(sample + 1));
        glBlendFunc(GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, mean);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (sample + 1 == refinement::sampleCount) view.mean.reset();
    return {};
}

} // namespace fwgl::webgl2
