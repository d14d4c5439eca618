#include "render/webgl2/renderer.hpp"

namespace fwgl::webgl2 {
namespace {

/// What shaders/backdrop.glsl shows, after the six faces.
constexpr GLint panorama = 6;
constexpr GLint copy = 7;

/// Makes sure that the list has this item.
template <class T>
T* itemOf(std::vector<std::unique_ptr<T>>& list, size_t index) {
    while (list.size() <= index && ensureReserve()) list.push_back(std::make_unique<T>());
    return index < list.size() ? list[index].get() : nullptr;
}

void clear(const Frame& frame) {
    glViewport(0, 0, static_cast<GLsizei>(frame.width), static_cast<GLsizei>(frame.height));
    const vec3 premultiplied = vec3(frame.background) * frame.background.a;
    glClearColor(premultiplied.r, premultiplied.g, premultiplied.b, frame.background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace

Renderer::Renderer(const Device& device)
    : images_(units_, device.uploadVideo), drawer_(units_, images_, programs_, device.hasMultiDraw) {
    // WebGL2 promises this much; a context that has just been lost answers 0.
    units_.largestSide = std::max(device.largestTextureSide, 2048U);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, constants_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(FrameUniforms), nullptr, GL_DYNAMIC_DRAW);
    noShadows_.reserve(1, 1, units_);
}

void Renderer::forgetRemoved(const World& world, const PoolSlots& views) {
    drawer_.forgetRemoved(world);
    images_.forgetRemoved(world.assets);
    programs_.forgetRemoved(world.assets);
    views_.forgetRemoved(views);
}

Status Renderer::draw(const World& world, const PoolSlots& views, Handle view, const Frame& frame) {
    forgetRemoved(world, views);
    ViewTables* tables = views_.of(view);
    if (!tables || !itemOf(tables->frames, frame.renderTargets.size())) return outOfMemory();
    FWGL_TRY(materials_.bind(materialsUnit, world.assets.materialRows.tracked(), units_));
    FWGL_TRY(mappings_.bind(mappingsUnit, world.assets.textureRows.tracked(), units_));

    images_.renderTargets = {};
    for (size_t i = 0; i < frame.renderTargets.size(); ++i) {
        Target* target = images_.targetOf(world.assets, frame.renderTargets[i].image);
        if (!target) return outOfMemory();
        FWGL_TRY(drawFrame(world, *frame.renderTargets[i].frame, *tables->frames[i + 1], target, true));
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    images_.renderTargets = frame.renderTargets;
    FWGL_TRY(drawFrame(world, frame, *tables->frames[0], frame.antialias ? nullptr : &tables->jagged, false));
    if (frame.antialias) return {};
    drawer_.resetState();
    clear(frame);
    images_.sampleUnfiltered(imageUnit);
    return drawBackdrop(world.assets, {0, copy, 1});
}

Status Renderer::drawFrame(const World& world, const Frame& frame, FrameTables& tables, Target* target,
                           bool isUpsideDown) {
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof(FrameUniforms), &frame.constants);
    FWGL_TRY(tables.lights.bind(lightsUnit, frame.lights.tracked(), units_));
    FWGL_TRY(tables.clusters.bind(clustersUnit, frame.clusters.tracked(), units_));
    FWGL_TRY(tables.shadowRows.bind(shadowRowsUnit, frame.shadowRows.tracked(), units_));
    FWGL_TRY(
        images_
            .bind(environmentUnit, world.assets, frame.environment, {.wrapV = Wrap::clamp}, GpuImages::Use::environment)
            .status());
    FWGL_TRY(drawShadows(world, frame, tables));

    if (target) target->begin(frame, units_);
    else glBindFramebuffer(GL_FRAMEBUFFER, 0);
    drawer_.resetState();
    clear(frame);
    FWGL_TRY(drawer_.start(world, *frame.pass, {.frame = &frame, .isUpsideDown = isUpsideDown}, tables.pass));
    FWGL_TRY(drawer_.drawOpaque());
    FWGL_TRY(drawSky(world.assets, frame, isUpsideDown));
    FWGL_TRY(drawer_.drawBlended());
    if (target) target->finish(units_);
    return {};
}

/// With the objects' own shaders, so that a first shadow compiles nothing, and cut-outs and custom shapes cast true
/// ones.
Status Renderer::drawShadows(const World& world, const Frame& frame, FrameTables& tables) {
    ShadowMaps& maps = frame.shadows.empty() ? noShadows_ : tables.shadowMaps;
    if (!frame.shadows.empty()) {
        const auto layers = static_cast<uint32_t>(frame.shadowRows[frame.shadows.size() - 1].layer) + 1;
        maps.reserve(std::min(static_cast<uint32_t>(frame.constants.shadowMapSize), units_.largestSide), layers,
                     units_);
    }
    for (size_t i = 0; i < frame.shadows.size(); ++i) {
        const ShadowPass& shadow = frame.shadows[i];
        if (shadow.changed < maps.drawn) continue;
        PassTables* passTables = itemOf(tables.shadowPasses, i);
        if (!passTables) return outOfMemory();
        units_.select(shadowMapsUnit, noShadows_.texture());
        drawer_.resetState();
        maps.begin(frame.shadowRows[i]);
        FWGL_TRY(drawer_.start(world, *shadow.pass, {&frame, &shadow}, *passTables));
        FWGL_TRY(drawer_.drawOpaque());
        FWGL_TRY(drawer_.drawBlended());
    }
    maps.drawn = nextStamp();
    units_.select(shadowMapsUnit, maps.texture());
    return {};
}

Status Renderer::drawSky(const Assets& assets, const Frame& frame, bool isUpsideDown) {
    for (GLint part = 0; part <= panorama; ++part) {
        const Slot image = part == panorama ? frame.sky : frame.skyFaces[static_cast<size_t>(part)];
        if (!image) continue;
        const SamplerState sampling{part == panorama ? Wrap::repeat : Wrap::clamp, Wrap::clamp, Filter::linear, false};
        FWGL_LET(isRadiance, images_.bind(imageUnit, assets, image, sampling, GpuImages::Use::radiance));
        drawer_.resetState();
        FWGL_TRY(drawBackdrop(assets, {isRadiance ? 1 : 0, part, isUpsideDown ? -1 : 1}));
    }
    return {};
}

Status Renderer::drawBackdrop(const Assets& assets, const glm::ivec3& state) {
    FWGL_LET(program, programs_.use(assets, variant::backdrop));
    glUniform3i((*program)[Program::state], state.x, state.y, state.z);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

} // namespace fwgl::webgl2
