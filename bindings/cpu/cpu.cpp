#include "render/software/renderer.hpp"
#include "render/svg/figure.hpp"
#include "views.hpp"

namespace fwgl::bindings {
namespace {

std::unique_ptr<software::Renderer> renderer;

/// Returns the address of the pixels, which are valid until the next call. With `ifChanged`, it returns 0 for a frame
/// that would look as the view's last did.
Result<double> draw(double view, double scene, double camera, double ifChanged) {
    FWGL_LET(slot, slotIn(views, view, "view"));
    const Stamp changedBefore = views[slot].frame().changed;
    FWGL_LET(frame, buildFrame(view, scene, camera));
    if (ifChanged != 0 && frame->changed == changedBefore) return 0.0;
    if (!ensureReserve()) return outOfMemory();
    if (!renderer) renderer = std::make_unique<software::Renderer>();
    FWGL_LET(pixels, renderer->draw(world, *frame));
    return addressOf(pixels.data());
}

void release() { renderer.reset(); }

Status writeSvg(double view, double scene, double camera) {
    FWGL_LET(frame, buildFrame(view, scene, camera));
    FWGL_LET(text, svg::write(world, *frame));
    return (Outbox() << std::string_view(text.data(), text.size())).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(cpu) {
    expose<draw>("drawOnCpu");
    expose<release>("releaseCpuRenderer");
    expose<writeSvg>("writeSvg");
}

} // namespace fwgl::bindings
