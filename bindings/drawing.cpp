// TypeScript makes a renderer's context current before each call that names the renderer.
#include "handles.hpp"
#include "render/view.hpp"
#include "render/webgl2/renderer.hpp"
#include "scene/update.hpp"

namespace fwgl::bindings {
namespace {

Pool<View> views;
Pool<webgl2::Renderer> renderers;

template <auto& Items>
Result<double> create() {
    FWGL_LET(slot, Items.add());
    return Items.handleOf(slot).pack();
}

template <auto& Items>
void destroy(double handle) {
    if (const Handle item = Handle::unpack(handle); Items.holds(item)) Items.remove(item.slot);
}

Status tidy(double handle) {
    FWGL_LET(renderer, slotIn(renderers, handle, "renderer"));
    renderers[renderer].forgetRemoved(world, views);
    return {};
}

/// The scratch array has the width and height, and then the FrameStats.
Status draw(double rendererHandle, double viewHandle, double sceneHandle, double cameraHandle) {
    FWGL_LET(renderer, slotIn(renderers, rendererHandle, "renderer"));
    FWGL_LET(view, slotIn(views, viewHandle, "view"));
    FWGL_LET(scene, nodeAt(sceneHandle));
    const Handle camera = Handle::unpack(cameraHandle);
    if (camera && !world.graph.holds(camera)) return disposed("camera");
    FWGL_TRY(views[view].build(world, scene, camera.slot, static_cast<uint32_t>(scratch[0]),
                               static_cast<uint32_t>(scratch[1])));
    const Frame& frame = views[view].frame();
    FWGL_TRY(renderers[renderer].draw(world, views, views.handleOf(view), frame));
    const FrameStats& stats = frame.stats;
    scratch = {stats.drawCalls, stats.triangles, stats.objects, stats.culled, stats.failedImages};
    return {};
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
    expose<create<views>>("createView");
    expose<destroy<views>>("destroyView");
    expose<create<renderers>>("createRenderer");
    expose<destroy<renderers>>("destroyRenderer");
    expose<tidy>("tidyRenderer");
    expose<draw>("draw");
    expose<update>("update");
    expose<getTime>("getTime");
}

} // namespace fwgl::bindings
