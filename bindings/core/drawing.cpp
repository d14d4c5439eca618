// TypeScript makes a renderer's WebGL context current before each call that takes that renderer.
#include <emscripten/em_js.h>

#include "render/webgl2/renderer.hpp"
#include "scene/spaces/update.hpp"
#include "views.hpp"

// clang-format off
// NOLINTBEGIN: the body is JavaScript
EM_JS(double, uploadVideoInScript, (double image, double since), { return GL["uploadVideo"](GLctx, image, since); });
// NOLINTEND
// clang-format on

namespace fwgl::bindings {

Pool<View> views;

Result<ViewSettings> viewSettingsOf(double sceneHandle, double cameraHandle) {
    FWGL_LET(scene, nodeAt(sceneHandle));
    const Handle camera = Handle::unpack(cameraHandle);
    if (camera && !world.graph.holds(camera)) return disposed("camera");
    return ViewSettings{scene, camera.slot, static_cast<uint32_t>(scratch[0]), static_cast<uint32_t>(scratch[1]),
                        scratch[2]};
}

Result<const Frame*> buildFrame(double viewHandle, double sceneHandle, double cameraHandle) {
    FWGL_LET(view, slotIn(views, viewHandle, "view"));
    FWGL_LET(viewSettings, viewSettingsOf(sceneHandle, cameraHandle));
    FWGL_TRY(views[view].build(world, viewSettings));
    const FrameStats& stats = views[view].frame().stats;
    scratch = {stats.drawCalls, stats.triangles, stats.objects, stats.culled, stats.failedImages};
    return &views[view].frame();
}

namespace {

Pool<webgl2::Renderer> renderers;

Result<double> createView() {
    FWGL_LET(slot, views.add());
    return views.handleOf(slot).pack();
}

Result<double> createRenderer(double maxTextureSize, double hasMultiDraw) {
    const auto uploadVideo = [](Handle image, double since) { return uploadVideoInScript(image.pack(), since); };
    FWGL_LET(slot,
             renderers.add(webgl2::Device{static_cast<uint32_t>(maxTextureSize), hasMultiDraw != 0, uploadVideo}));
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

/// Returns whether any custom shaders were faulty. Outbox: the warnings, if so.
Result<double> draw(double rendererHandle, double viewHandle, double sceneHandle, double cameraHandle) {
    FWGL_LET(renderer, slotIn(renderers, rendererHandle, "renderer"));
    FWGL_LET(frame, buildFrame(viewHandle, sceneHandle, cameraHandle));
    FWGL_TRY(renderers[renderer].draw(world, views, Handle::unpack(viewHandle), *frame));
    Warnings warnings;
    for (const Error& fault : renderers[renderer].takeFaults()) warnings.add(fault.code, {fault.message});
    if (warnings.list().empty()) return 0.0;
    FWGL_TRY((Outbox() << warnings).send());
    return 1.0;
}

Status update(double handle, double seconds) {
    FWGL_LET(scene, nodeAt(handle));
    return advance(world, scene, seconds);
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
    expose<update>("update");
    expose<getTime>("getTime");
}

} // namespace fwgl::bindings
