#include "render/webgl2/renderer.hpp"

namespace fwgl::webgl2 {
namespace {

glm::uvec2 sizeOf(const Frame& frame) { return {frame.width, frame.height}; }

bool skipsStillFrames(DrawPolicy policy) { return policy == DrawPolicy::ifChanged || policy == DrawPolicy::refine; }
bool refines(DrawPolicy policy, const Frame& frame) { return policy == DrawPolicy::refine && frame.antialias; }

Status startPhysicalBackend(PassDrawer& drawer, const PhysicalBackend::Context& context) {
    if (!PhysicalBackend::create || drawer.physical) return {};
    if (!ensureReserve()) return outOfMemory();
    drawer.physical = PhysicalBackend::create(context);
    return {};
}

} // namespace

decltype(ContactPass::run) ContactPass::run = nullptr;

std::unique_ptr<PhysicalBackend> (*PhysicalBackend::create)(const Context&) = nullptr;
decltype(beginPostPass) beginPostPass = nullptr;

Renderer::Renderer(const Device& device)
    : device_(device), images_(units_, device_), programs_(device_),
      drawer_(device_, units_, images_, programs_, state_) {
    // WebGL2 promises this much; a context that has just been lost answers 0.
    units_.maxTextureSize = device_.maxTextureSize = std::max(device.maxTextureSize, 2048U);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

PartPass::Run PartPass::runPeel = nullptr;
PartPass::Run PartPass::runOutline = nullptr;

void Renderer::forgetRemoved(const World& world, const PoolSlots& views) {
    drawer_.forgetRemoved(world);
    images_.forgetRemoved(world.assets);
    programs_.forgetRemoved(world.assets);
    views_.forgetRemoved(views);
}

Result<DrawOutcome> Renderer::draw(const World& world, Handle view, const Frame& frame, const glm::uvec2& canvasSize,
                                   DrawPolicy policy, size_t uploadBytes) {
    const size_t started = programs_.started;
    GpuView* copy = views_.of(view);
    if (!copy) return outOfMemory();
    const bool isStill = skipsStillFrames(policy) && frame.changed < copy->drawn;
    if (!isStill) copy->stillFrames = copy->pipeline.sample = 0;
    FWGL_LET(hasSample, isStill && refines(policy, frame) ? chooseSample(world.assets, *copy) : Result<bool>(false));
    if (isStill && !hasSample) return DrawOutcome::skipped;
    canvasSize_ = canvasSize;
    copy->drawn = 0;
    FWGL_TRY(startPhysicalBackend(drawer_, {&device_, &units_, &images_, &programs_, &state_}));
    FWGL_LET(isReady, planAndRequest(world, frame, copy->pipeline, false));
    const bool isLate = !isReady && policy != DrawPolicy::always;
    if (isLate && policy == DrawPolicy::prepare) return DrawOutcome::skipped;
    if (isLate) {
        // While the programs for a new light or fog link, the scene goes on moving with the lighting that it had.
        FWGL_LET(canGoOn, planAndRequest(world, frame, copy->pipeline, true));
        if (!canGoOn) return DrawOutcome::skipped;
    }
    if (uploadBytes > 0) {
        // Without the extension a program counts as ready at once, but to use it would block.
        if (!device_.linksInParallel && programs_.started != started) return DrawOutcome::linking;
        UploadBudget budget{uploadBytes};
        FWGL_TRY(uploadAhead(world, *copy, budget));
        if (budget.isShort) return DrawOutcome::uploading;
        if (policy == DrawPolicy::upload) return DrawOutcome::skipped;
    }
    FWGL_TRY(runPasses(world, *copy, policy != DrawPolicy::prepare));
    if (policy == DrawPolicy::prepare) return DrawOutcome::done;
    if (hasSample) FWGL_TRY(accumulate(world.assets, *copy));
    copy->pipeline.finish();
    if (!isLate) copy->drawn = nextStamp();
    return DrawOutcome::done;
}

/// Starts all of the frame's new programs before waiting for any, so that they link side by side. Returns whether all
/// are ready.
Result<bool> Renderer::planAndRequest(const World& world, const Frame& frame, Pipeline& pipeline, bool keepsLighting) {
    FWGL_TRY(pipeline.plan(world, frame, device_.features, keepsLighting));
    bool areAllReady = true;
    for (const RenderPass& pass : pipeline.passes()) {
        const auto request = [&](const SurfaceKey& key, Slot material) -> Status {
            FWGL_LET(isReady, programs_.request(world.assets, shaderKeyOf(key, pipeline.picture(pass.picture).lighting),
                                                material));
            areAllReady = areAllReady && isReady;
            return {};
        };
        for (const DrawGroup& group : pass.groups) FWGL_TRY(request(group.key, customMaterialOf(group)));
        if (pass.screenKey.screen != Screen::none) FWGL_TRY(request(pass.screenKey, pass.screenMaterial));
    }
    return areAllReady;
}

Status Renderer::runPasses(const World& world, GpuView& view, bool submits) {
    const Picture* bound = nullptr;
    for (const RenderPass& pass : view.pipeline.passes()) {
        const Picture& picture = view.pipeline.picture(pass.picture);
        GpuPicture* copy = itemOf(view.pictures, pass.picture);
        GpuDrawList* list = copy ? itemOf(copy->lists, pass.list) : nullptr;
        if (!list) return outOfMemory();
        if (std::exchange(bound, &picture) != &picture) {
            FWGL_TRY(bindPicture(world.assets, picture, *copy));
            if (drawer_.physical) FWGL_TRY(drawer_.physical->packMaps(world.assets, view.pipeline, pass.picture));
        }
        if (pass.type == RenderPass::Type::contact) {
            const PhysicalBackend::Context context{&device_, &units_, &images_, &programs_, &state_};
            FWGL_TRY(ContactPass::run({context, &drawer_, list, &contactTargets_, &copy->contactShadow, submits}, world,
                                      picture, pass));
            continue;
        }
        if (pass.type <= RenderPass::Type::outline) {
            const PartPass with{{&device_, &units_, &images_, &programs_, &state_},
                                &drawer_,
                                list,
                                buffersOf(world.assets, picture),
                                &partTargets_,
                                submits};
            const PartPass::Run run = pass.type == RenderPass::Type::peel ? PartPass::runPeel : PartPass::runOutline;
            FWGL_TRY(with.buffers ? run(with, world, picture, pass) : outOfMemory());
            continue;
        }
        if (submits) FWGL_TRY(beginPass(world.assets, picture, pass, *copy));
        FWGL_TRY(drawer_.draw(world, picture, pass, *list, submits));
        if (pass.screenKey.screen != Screen::none) FWGL_TRY(drawScreen(world.assets, picture, pass, submits));
        if (pass.type >= RenderPass::Type::resolve && picture.output && submits) {
            units_.select(baseTextureUnit, images_.targetOf(world.assets, picture.output)->output.texture());
            glGenerateMipmap(GL_TEXTURE_2D);
        }
    }
    return {};
}

Status Renderer::bindPicture(const Assets& assets, const Picture& picture, GpuPicture& copy) {
    const Frame& frame = *picture.frame;
    const LightingKey& key = picture.lighting;
    images_.renderTargets = frame.renderTargets;
    FWGL_TRY(frameBlock_.upload(std::as_bytes(std::span(&picture.uniforms.frame, 1))));
    if (key.hasShadows()) {
        FWGL_TRY(shadowsBlock_.upload(picture.uniforms.shadows.bytes()));
        copy.shadowAtlas.bindTexture(picture.atlasSize, units_);
    }
    if (key.hasLightList || key.hasClusters) FWGL_TRY(copy.lights.bind(lightsUnit, frame.lights.tracked(), units_));
    if (key.hasClusters) FWGL_TRY(copy.clusters.bind(clustersUnit, frame.clusters.tracked(), units_));
    if (!key.hasEnvironment) return {};
    return images_.bind(environmentUnit, assets, frame.environment, {.wrapV = Wrap::clamp},
                        GpuImages::Use::environment);
}

DrawBuffers* Renderer::buffersOf(const Assets& assets, const Picture& picture) {
    if (!picture.output) return &canvasBuffers_[picture.frame->antialias ? 1 : 0];
    GpuImages::CameraTarget* target = images_.targetOf(assets, picture.output);
    return target ? &target->buffers : nullptr;
}

/// Binds the pass's output, and clears or resolves it.
Status Renderer::beginPass(const Assets& assets, const Picture& picture, const RenderPass& pass, GpuPicture& copy) {
    const Frame& frame = *picture.frame;
    if (pass.type == RenderPass::Type::blended || pass.type == RenderPass::Type::sky) return {};
    state_.setScissor(pass.shadow ? &pass.scissor : nullptr);
    if (pass.shadow) {
        prepareToClear(pass, pass.shadow->tile);
        copy.shadowAtlas.bindLayer(pass.shadow->layer);
        glClear(GL_DEPTH_BUFFER_BIT);
        return {};
    }
    DrawBuffers* buffers = buffersOf(assets, picture);
    if (!buffers) return outOfMemory();
    if (pass.type == RenderPass::Type::opaque) {
        prepareToClear(pass, {0, 0, frame.width, frame.height});
        buffers->bind(picture.output ? sizeOf(frame) : canvasSize_, frame.antialias, device_.features.hasClipControl);
        state_.setClearColor({vec3(frame.background) * frame.background.a, frame.background.a});
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    const bool isEffect = pass.type == RenderPass::Type::effect || pass.type == RenderPass::Type::composite;
    if (frame.hasGlass && !isEffect) FWGL_TRY(drawer_.physical->beginPass(frame, pass.type, *buffers, copy.backdrop));
    if (!picture.post) copy.post.reset();
    else
        FWGL_TRY(beginPostPass({&device_, &units_, &images_, &programs_, &state_}, assets, picture, pass, *buffers,
                               copy.post));
    if (pass.type >= RenderPass::Type::resolve && !isEffect) resolve(assets, picture, pass);
    return {};
}

void Renderer::prepareToClear(const RenderPass& pass, const Rect& viewport) {
    state_.setBlended(false);
    state_.setDepthTest(true);
    state_.setReversedDepth(pass.clip.isReversed);
    state_.setViewport(viewport);
}

/// Leaves the output bound, and for a present pass, the picture bound as the base texture.
void Renderer::resolve(const Assets& assets, const Picture& picture, const RenderPass& pass) {
    const glm::uvec2 size = sizeOf(*picture.frame);
    const glm::uvec2 bufferSize = picture.output ? size : canvasSize_;
    const bool presents = pass.type == RenderPass::Type::present;
    const GLuint output =
        picture.output ? images_.targetOf(assets, picture.output)->output.framebuffer(size, units_) : 0;
    resolveTo(presents ? presented_.framebuffer(bufferSize, units_) : output, size);
    if (!presents) return;
    glBindFramebuffer(GL_FRAMEBUFFER, output);
    images_.sampleUnfiltered(baseTextureUnit);
}

Status Renderer::drawScreen(const Assets& assets, const Picture& picture, const RenderPass& pass, bool submits) {
    FWGL_LET(program, programs_.use(assets, shaderKeyOf(pass.screenKey, picture.lighting), pass.screenMaterial));
    if (pass.sky.image) {
        FWGL_TRY(images_.bind(baseTextureUnit, assets, pass.sky.image, pass.sky.sampling,
                              pass.screenKey.isTextureEncoded ? GpuImages::Use::encoded : GpuImages::Use::radiance));
        program->setGroup(vec4(1, 0, pass.sky.face, 0));
    }
    if (!submits) return {};
    state_.setBlended(false);
    state_.setCulling(false);
    state_.setDepthTest(pass.type == RenderPass::Type::sky);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

} // namespace fwgl::webgl2
