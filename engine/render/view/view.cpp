#include "render/view/view.hpp"

#include "core/memory.hpp"
#include "render/view/environment_settings.hpp"
#include "render/view/lights.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/spaces/update.hpp"

namespace fwgl {
namespace {

constexpr size_t maxRenderTargets = 16;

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
}

} // namespace

Status View::build(World& world, const ViewSettings& viewSettings) {
    FWGL_TRY(buildFrame(world, viewSettings));
    updateStats(world, viewSettings.scene);
    Status status;
    if (world.assets.hasCameraImages()) {
        forEachImage(world, viewSettings.scene, builder_.pass(), [&](Slot image) {
            if (status && world.assets.images[image].pixelSource == PixelSource::camera)
                status = addRenderTarget(world, viewSettings.scene, image);
        });
    }
    return status;
}

Status View::buildFrame(World& world, const ViewSettings& viewSettings) {
    FWGL_TRY(updateSpaces(world, viewSettings.scene));
    FWGL_LET(cameraMatrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    FWGL_TRY(builder_.build(world, viewSettings.scene, cameraMatrices.toEye, cameraMatrices.projection));
    frame_.pass = &builder_.pass();
    frame_.width = viewSettings.width;
    frame_.height = viewSettings.height;
    frame_.renderTargets.clear();
    frame_.constants = {.size = vec2(viewSettings.width, viewSettings.height),
                        .pixelRatio = static_cast<float>(viewSettings.pixelRatio)};
    FWGL_TRY(applyEnvironmentSettings(world.assets, world.scene(viewSettings.scene), cameraMatrices, frame_));
    shadows_.start(world, viewSettings.scene, cameraMatrices, frame_);
    FWGL_TRY(gatherLights(world, shadows_, frame_));
    return clusters_.fill(frame_) ? Status() : outOfMemory();
}

/// Render targets do not nest, so a screen that its own camera can see does not recurse.
Status View::addRenderTarget(World& world, Slot scene, Slot image) {
    const size_t index = frame_.renderTargets.size();
    if (index == maxRenderTargets ||
        std::ranges::find(frame_.renderTargets, image, &RenderTarget::image) != frame_.renderTargets.end())
        return {};
    Image& target = world.assets.images[image];
    FWGL_LET(camera, resolve(world, scene, target.camera));
    if (!camera) return {};
    const Slot root = world.graph.rootOf(camera);
    if (!ensureReserve()) return outOfMemory();
    if (index == renderTargetViews_.size()) renderTargetViews_.push_back(std::make_unique<View>());
    FWGL_TRY(renderTargetViews_[index]->buildFrame(
        world, {world.kindOf(root) == Kind::scene ? root : scene, camera, target.width, target.height}));
    return frame_.renderTargets.push({image, &renderTargetViews_[index]->frame_}) ? Status() : outOfMemory();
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
