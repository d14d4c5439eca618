#include "render/view/view.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "render/pipeline/contact_shadows.hpp"
#include "render/pipeline/outlines.hpp"
#include "render/pipeline/physical_materials.hpp"
#include "render/pipeline/post_processing.hpp"
#include "render/pipeline/transparency.hpp"
#include "render/view/custom_shaders.hpp"
#include "render/view/floating_origin.hpp"
#include "render/view/lights.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/spaces/update.hpp"

namespace fwgl {
namespace {

/// Calls `visit` with the image of each draw, those of its material, and the scene's own.
template <class Visit>
void forEachImage(const World& world, Slot scene, const Pass& pass, Visit visit) {
    const auto visitAll = [&](std::span<const Slot> textures) {
        for (const Slot texture : textures) {
            if (const Slot image = world.assets.imageOf(texture)) visit(image);
        }
    };
    for (const Draw& draw : pass.draws) {
        const BatchKey& key = pass.keyOf(draw);
        if (key.image) visit(key.image);
        if (key.material) visitAll(world.assets.materials[key.material].maps);
    }
    visitAll(world.scenes[world.dataSlotOf(scene)].maps);
    for (const Slot effect : world.scenes[world.dataSlotOf(scene)].postEffects)
        visitAll(world.assets.materials[effect].maps);
}

Result<CameraMatrices> updateSpacesFor(World& world, const ViewSettings& viewSettings) {
    FWGL_TRY(updateSpaces(world, viewSettings.scene));
    return cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect());
}

} // namespace

Status View::build(World& world, const ViewSettings& viewSettings) {
    FWGL_TRY(followCameras(world, viewSettings.scene, viewSettings.aspect()));
    FWGL_LET(camera, updateSpacesFor(world, viewSettings));
    // Only for this camera: a render target's must not move the rows from under a frame that has been built.
    if (recenterSpaces(world, viewSettings.scene, camera)) {
        FWGL_LET(precise, updateSpacesFor(world, viewSettings));
        camera = precise;
    }
    FWGL_TRY(buildFrame(world, viewSettings, camera));
    updateStats(world, viewSettings.scene);
    frame_.stats.lightsWithoutShadow = static_cast<double>(shadowed_.size() - frame_.shadowRows.size());
    Status status;
    if (world.assets.hasCameraImages()) {
        forEachImage(world, viewSettings.scene, builder_.pass(), [&](Slot image) {
            if (status && world.assets.images[image].pixelSource == PixelSource::camera)
                status = addRenderTarget(world, viewSettings, image);
        });
    }
    return status;
}

Status View::buildFrame(World& world, const ViewSettings& viewSettings, const CameraMatrices& camera) {
    builder_.layers = camera.layers;
    FWGL_TRY(builder_.build(world, viewSettings.scene, camera.toEye, camera.projection));
    FWGL_LET(hasGlass,
             physicalMaterials ? physicalMaterials->layerGlass(world.assets, builder_.pass()) : Result<bool>(false));
    const FrameUniforms before = frame_.constants;
    frame_.hasGlass = hasGlass;
    frame_.pass = &builder_.pass();
    frame_.width = viewSettings.width;
    frame_.height = viewSettings.height;
    frame_.renderTargets.clear();
    frame_.constants = {.size = vec2(viewSettings.width, viewSettings.height),
                        .pixelRatio = static_cast<float>(viewSettings.pixelRatio)};
    const Scene& scene = world.scene(viewSettings.scene);
    applyEnvironmentSettings(world.assets, scene, camera, frame_);
    FWGL_TRY(environment_.apply(world.assets, scene, viewSettings.isPaced, frame_));
    if (frame_.constants.time != before.time) timeChanged_ = nextStamp();
    FWGL_TRY(gatherLights(world, frame_, shadowed_));
    FWGL_TRY(buildShadows(world, viewSettings, camera));
    if (contactShadows && (contactShadow_ || world.scene(viewSettings.scene).contactShadow > 0))
        FWGL_TRY(contactShadows->fit(world, viewSettings.scene, camera, contactShadow_, frame_));
    if (!clusters_.fill(frame_)) return outOfMemory();
    findChanges(world.assets, before);
    if (postProcessing) postProcessing->describe(world, viewSettings, timeChanged_, frame_);
    frame_.fittedProjection = camera.projection;
    if (transparency) FWGL_TRY(transparency->orderDraws(world, builder_.pass(), orderer_, frame_));
    if (outlines) FWGL_TRY(outlines->list(world, builder_, outlines_, frame_));
    return viewSettings.fitsNearPlane && !frame_.usesWindowDepth ? fitNearPlane(camera) : Status();
}

Status View::buildShadows(World& world, const ViewSettings& viewSettings, const CameraMatrices& camera) {
    // A multiple of 8, so that the smallest tiles are whole texels.
    const uint32_t side = std::min(world.scene(viewSettings.scene).shadowResolution, viewSettings.maxTextureSize) & ~7U;
    frame_.constants.shadowMapSize = static_cast<float>(side);
    frame_.shadowRows.clear();
    if (shadowed_.empty()) {
        frame_.shadows.clear();
        return {};
    }
    if (!bounds_.update(builder_)) return outOfMemory();
    FWGL_TRY(shadowMaps_.start(world, viewSettings.scene, builder_, timeChanged_, frame_));
    return fitShadows(std::span(shadowed_).first(std::min<size_t>(shadowed_.size(), maxShadowedLights)), camera,
                      bounds_, shadowMaps_, frame_);
}

/// The precision of a perspective depth buffer is in proportion to the near plane's distance.
Status View::fitNearPlane(const CameraMatrices& camera) {
    if (camera.orthographic) return {};
    if (!bounds_.update(builder_)) return outOfMemory();
    const dvec2 halfSize = 1.0 / dvec2(camera.projection[0][0], camera.projection[1][1]);
    const double nearest =
        std::min(bounds_.nearestVisible(), frame_.contactShadow ? frame_.contactShadowDistance : largestNumber);
    const double depth = std::min(nearest / glm::length(dvec3(halfSize, 1)), camera.far / 2);
    if (depth > camera.near) frame_.fittedProjection = projectionMatrix(halfSize, depth, camera.far, false);
    return {};
}

void View::findChanges(const Assets& assets, const FrameUniforms& before) {
    // The time alone changes nothing: only custom shaders read it.
    FrameUniforms constants = frame_.constants;
    constants.time = before.time;
    const size_t settingsHash = hashValue(std::array{
        hashValue(frame_.background), hashValue(frame_.skyFaces), size_t{frame_.sky}, size_t{frame_.environment},
        static_cast<size_t>(frame_.antialias), hashBytes(frame_.shadowRows.bytes())});
    const bool hasNewSettings =
        std::exchange(settingsHash_, settingsHash) != settingsHash ||
        asText(std::as_bytes(std::span(&constants, 1))) != asText(std::as_bytes(std::span(&before, 1)));
    Stamp changed = std::max(
        {hasNewSettings ? nextStamp() : frame_.changed, builder_.changed(), assets.latest(), frame_.lights.latest()});
    for (const ShadowPass& shadow : frame_.shadows) changed = std::max(changed, shadow.changed);

    frame_.hasCustomShaders = frame_.usesWindowDepth = false;
    for (const Draw& draw : frame_.pass->draws) {
        const BatchKey& key = frame_.pass->keyOf(draw);
        const ShaderCode* code = customShaderOf(assets, key);
        if (!code) continue;
        frame_.hasCustomShaders = true;
        frame_.usesWindowDepth = frame_.usesWindowDepth || code->usesDepth();
        changed = std::max(changed, shaderInputsChanged(assets, key.material, timeChanged_));
    }
    frame_.changed = changed;
}

/// Render targets do not nest, so a screen that its own camera can see does not recurse.
Status View::addRenderTarget(World& world, const ViewSettings& viewSettings, Slot image) {
    const Slot scene = viewSettings.scene;
    const size_t index = frame_.renderTargets.size();
    if (std::ranges::find(frame_.renderTargets, image, &RenderTarget::image) != frame_.renderTargets.end()) return {};
    Image& target = world.assets.images[image];
    FWGL_LET(camera, resolve(world, scene, target.camera));
    if (!camera) return {};
    const Slot root = world.graph.rootOf(camera);
    if (!ensureReserve()) return outOfMemory();
    if (index == renderTargetViews_.size()) renderTargetViews_.push_back(std::make_unique<View>());
    View& view = *renderTargetViews_[index];
    // A device that cannot hold the picture gets a smaller one of the same shape.
    const uint32_t shrink = ((std::max(target.width, target.height) - 1) / viewSettings.maxTextureSize) + 1;
    const ViewSettings settings{.scene = world.kindOf(root) == Kind::scene ? root : scene,
                                .camera = camera,
                                .width = std::max(target.width / shrink, 1U),
                                .height = std::max(target.height / shrink, 1U),
                                .maxTextureSize = viewSettings.maxTextureSize,
                                .fitsNearPlane = viewSettings.fitsNearPlane,
                                .isPaced = viewSettings.isPaced,
                                .hasPostEffects = world.kindOf(root) == Kind::scene && root != scene};
    FWGL_LET(matrices, updateSpacesFor(world, settings));
    FWGL_TRY(view.buildFrame(world, settings, matrices));
    frame_.changed = std::max(frame_.changed, view.frame_.changed);
    return frame_.renderTargets.push({image, &view.frame_}) ? Status() : outOfMemory();
}

void View::updateStats(const World& world, Slot scene) {
    const Pass& pass = builder_.pass();
    if (counted_ > std::max(pass.listed, world.assets.latest()) && counted_ > world.assets.instanceCountsChanged)
        return;
    counted_ = nextStamp();
    FrameStats& stats = frame_.stats = {.drawCalls = static_cast<double>(pass.draws.size())};
    for (const Draw& draw : pass.draws) {
        stats.objects += draw.count;
        const BatchKey& key = pass.keyOf(draw);
        const int32_t copies = world.assets.instanceCountOf(key.material);
        stats.triangles += static_cast<double>(world.meshes[key.mesh.slot].data.triangleCount()) *
                           (copies < 0 ? draw.count : static_cast<uint32_t>(copies));
    }
    forEachImage(world, scene, pass,
                 [&](Slot image) { stats.failedImages += world.assets.stateOf(image) == ImageState::failed ? 1 : 0; });
    stats.culled = builder_.drawableCount() - stats.objects;
}

} // namespace fwgl
