// TypeScript makes a renderer's WebGL context current before each call that takes that renderer.
#include <emscripten/em_js.h>

#include "render/pipeline/contact_shadows.hpp"
#include "render/pipeline/physical_materials.hpp"
#include "render/pipeline/post_processing.hpp"
#include "render/webgl2/renderer.hpp"
#include "scene/spaces/update.hpp"
#include "views.hpp"

// clang-format off
// NOLINTBEGIN: the body is JavaScript
EM_JS(bool, isContextLost, (), { return GLctx.isContextLost(); });
EM_JS(bool, enableFloatTargets, (), { return GL["enableFloatTargets"](GLctx); });
EM_JS(double, uploadVideo, (double image, double since), { return GL["uploadVideo"](GLctx, image, since); });
EM_JS(void, uploadPageImage, (double image, uint32_t format), { GL["uploadHeldImage"](GLctx, image, format); });
EM_JS(bool, uploadPageRows, (double image, uint32_t first, uint32_t count), { return GL["uploadHeldRows"](GLctx, image, first, count); });
// NOLINTEND
// clang-format on

namespace fwgl::bindings {

Pool<View> views;

namespace {

double lacksMaterialsPart() { return world.assets.usesPhysicalMaterials && !physicalMaterials ? 1 : 0; }

} // namespace

Result<ViewSettings> viewSettingsOf(double sceneHandle, double cameraHandle) {
    FWGL_LET(scene, nodeAt(sceneHandle));
    const Handle camera = Handle::unpack(cameraHandle);
    if (camera && !world.graph.holds(camera)) return disposed("camera");
    return ViewSettings{scene, camera.slot, static_cast<uint32_t>(scratch[0]), static_cast<uint32_t>(scratch[1]),
                        scratch[2]};
}

Result<const Frame*> buildFrame(double viewHandle, const ViewSettings& viewSettings) {
    FWGL_LET(view, slotIn(views, viewHandle, "view"));
    FWGL_TRY(views[view].build(world, viewSettings));
    const FrameStats& stats = views[view].frame().stats;
    const double exceededLimit = stats.lightsWithoutShadow > 0 ? maxShadowedLights : 0;
    scratch = {stats.drawCalls,    stats.triangles, stats.objects,       stats.culled,
               stats.failedImages, exceededLimit,   lacksMaterialsPart()};
    return &views[view].frame();
}

Result<const Frame*> buildFrame(double viewHandle, double sceneHandle, double cameraHandle) {
    FWGL_LET(viewSettings, viewSettingsOf(sceneHandle, cameraHandle));
    return buildFrame(viewHandle, viewSettings);
}

namespace {

Pool<webgl2::Renderer> renderers;

Result<double> createView() {
    FWGL_LET(slot, views.add());
    return views.handleOf(slot).pack();
}

/// Scratch: the largest texture, and then whether it has multi-draw, parallel linking and clip control, and whether its
/// canvas can be blitted to.
Result<double> createRenderer() {
    const webgl2::Device device{
        .maxTextureSize = static_cast<uint32_t>(scratch[0]),
        .features = {.hasClipControl = scratch[3] != 0, .canBlitToCanvas = scratch[4] != 0},
        .hasMultiDraw = scratch[1] != 0,
        .linksInParallel = scratch[2] != 0,
        .isContextLost = [] { return isContextLost(); },
        .enableFloatTargets = [] { return enableFloatTargets(); },
        .uploadVideo = [](Handle image, double since) { return uploadVideo(image.pack(), since); },
        .uploadPageImage = [](Handle image, uint32_t format) { uploadPageImage(image.pack(), format); },
        .uploadPageRows = [](Handle image, uint32_t first,
                             uint32_t count) { return uploadPageRows(image.pack(), first, count); }};
    FWGL_LET(slot, renderers.add(device));
    return renderers.handleOf(slot).pack();
}

template <auto& Items>
void destroy(double handle) {
    if (const Handle item = Handle::unpack(handle); Items.holds(item)) Items.remove(item.slot);
}

/// Frees the GPU copies of whatever the engine has freed.
Status tidy(double handle) {
    FWGL_LET(renderer, slotIn(renderers, handle, "renderer"));
    renderers[renderer].forgetRemoved(world, views);
    return {};
}

/// Scratch: after the viewport, the size of the drawing buffer, a DrawPolicy, the upload budget, and whether it is
/// paced. Returns a DrawOutcome, plus 2 if any custom shaders were faulty. Outbox: the warnings, if so.
Result<double> draw(double rendererHandle, double viewHandle, double sceneHandle, double cameraHandle) {
    FWGL_LET(slot, slotIn(renderers, rendererHandle, "renderer"));
    webgl2::Renderer& renderer = renderers[slot];
    const glm::uvec2 canvasSize(scratch[3], scratch[4]);
    const auto policy = static_cast<webgl2::DrawPolicy>(scratch[5]);
    const auto uploadBytes = static_cast<size_t>(scratch[6]);
    FWGL_LET(viewSettings, viewSettingsOf(sceneHandle, cameraHandle));
    viewSettings.maxTextureSize = renderer.device().maxTextureSize;
    viewSettings.fitsNearPlane = !renderer.device().features.hasClipControl;
    viewSettings.isPaced = scratch[7] != 0;
    FWGL_LET(frame, buildFrame(viewHandle, viewSettings));
    renderer.forgetRemoved(world, views);
    // With no earlier map to go on with, the canvas keeps its picture, as it does while it waits for uploads.
    if (views[Handle::unpack(viewHandle).slot].awaitsEnvironment() &&
        (!frame->environment || policy == webgl2::DrawPolicy::prepare))
        return static_cast<double>(webgl2::DrawOutcome::skipped);
    auto drew = renderer.draw(world, Handle::unpack(viewHandle), *frame, canvasSize, policy, uploadBytes);
    // A context that is lost in the middle of a frame is drawn again when it comes back.
    if (!drew) return isContextLost() ? Result<double>(0.0) : drew.status();
    Warnings warnings;
    for (const Error& fault : renderer.takeFaults()) warnings.add(fault.code, {fault.message});
    if (!warnings.list().empty()) FWGL_TRY((Outbox() << warnings).send());
    return static_cast<double>(*drew) + (warnings.list().empty() ? 0 : 2);
}

Result<double> lacksContactShadowPart(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return !contactShadows && world.kindOf(node) == Kind::scene && world.scene(node).contactShadow > 0 ? 1.0 : 0.0;
}

Status update(double handle, double seconds) {
    FWGL_LET(scene, nodeAt(handle));
    return advance(world, scene, seconds);
}

/// Whether the scene, or any camera that it may be drawn with, has an effect whose part has yet to be downloaded.
Result<double> lacksPostPart(double handle) {
    FWGL_LET(node, nodeAt(handle));
    if (postProcessing || world.kindOf(node) != Kind::scene) return 0.0;
    const Scene& scene = world.scene(node);
    bool isWanted = scene.bloom > 0 || scene.ambientOcclusion > 0 || !scene.postEffects.empty();
    for (Slot slot = 1; slot < world.cameras.endSlot(); ++slot)
        isWanted = isWanted || (world.cameras.isUsed(slot) && world.cameras[slot].aperture > 0);
    return isWanted ? 1.0 : 0.0;
}

Result<double> getTime(double handle) {
    FWGL_LET(scene, nodeAt(handle));
    return world.scene(scene).time;
}

} // namespace

EMSCRIPTEN_BINDINGS(drawing) {
    expose<createView>("createView");
    expose<destroy<views>>("destroyView");
    expose<createRenderer>("createRenderer");
    expose<destroy<renderers>>("destroyRenderer");
    expose<tidy>("tidyRenderer");
    expose<draw>("draw");
    expose<lacksContactShadowPart>("lacksContactShadowPart");
    expose<lacksMaterialsPart>("lacksMaterialsPart");
    expose<lacksPostPart>("lacksPostPart");
    expose<update>("update");
    expose<getTime>("getTime");
}

} // namespace fwgl::bindings
