#include "render/webgl2/transparency/depth_peeling.hpp"

#include "render/bounds/row_bounds.hpp"
#include "render/webgl2/depth_bias.hpp"

namespace fwgl::webgl2 {

/// An array texture of depths, each a float's bits in RGBA8, which every device can draw into. A texture cannot be
/// sampled while it is drawn into, so each layer is drawn beside it and copied in.
struct DepthLayers {
    /// Binds the buffers to draw into, and the array to `backdropUnit`, where it leaves the 2D texture's place free.
    void bind(const glm::uvec3& needed, bool hasFloatDepth, TextureUnits& units) {
        // Canvases of many sizes may share these, so they only grow.
        const glm::uvec3 wanted = glm::max(size_, needed);
        const bool isNew = std::exchange(size_, wanted) != wanted;
        if (isNew) array_.reset();
        units.select(backdropUnit, 0);
        glBindTexture(GL_TEXTURE_2D_ARRAY, array_.name());
        const glm::ivec3 sizes(size_);
        if (isNew) glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, sizes.x, sizes.y, sizes.z);
        buffers_.bind(glm::uvec2(size_), false, hasFloatDepth);
    }

    void keep(const Rect& rect, uint32_t layer) {
        const glm::ivec4 edges(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer_.name());
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array_.name(), 0,
                                  static_cast<GLint>(layer));
        glBlitFramebuffer(edges.x, edges.y, edges.z, edges.w, edges.x, edges.y, edges.z, edges.w, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }

private:
    DrawBuffers buffers_;
    GlTexture array_;
    GlFramebuffer layer_;
    glm::uvec3 size_{0};
};

namespace {

/// Four of these bytes make a float of about 1e38.
constexpr float noDepth = 0x7E / 255.0F;

Status peelLayer(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass) {
    const Frame& frame = *picture.frame;
    if (!ensureReserve()) return outOfMemory();
    std::shared_ptr<DepthLayers>& layers = with.targets->depthLayers;
    if (!layers) layers = std::make_shared<DepthLayers>();
    layers->bind({frame.width, frame.height, frame.peeling.layers}, with.context.device->features.hasClipControl,
                 *with.context.units);
    const Rect rect = flippedIf(pass.clip.flipsY, frame.peeling.rect, frame);
    RenderState& state = *with.context.state;
    state.setViewport({0, 0, frame.width, frame.height});
    state.setScissor(&rect);
    state.setBlended(false);
    state.setDepthTest(true);
    state.setReversedDepth(pass.clip.isReversed);
    state.setClearColor(vec4(noDepth));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    FWGL_TRY(with.drawer->draw(world, picture, pass, *with.list, true));
    layers->keep(rect, pass.step);
    return {};
}

/// Writes the depths of fully opaque texels into the picture. Whatever is behind them is then hidden in any order.
Status drawSolidTexels(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass) {
    const DepthBias bias(DepthBias::Direction::further, pass.clip);
    with.context.state->setDepthTest(true);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    Status status = with.drawer->draw(world, picture, pass, *with.list, true);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return status;
}

} // namespace

Status runPeelPass(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass) {
    if (!with.submits) return with.drawer->draw(world, picture, pass, *with.list, false);
    return pass.step < picture.frame->peeling.layers ? peelLayer(with, world, picture, pass)
                                                     : drawSolidTexels(with, world, picture, pass);
}

} // namespace fwgl::webgl2
