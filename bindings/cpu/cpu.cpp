#include "render/software/renderer.hpp"
#include "render/software/stroke_font.hpp"
#include "render/svg/figure.hpp"
#include "views.hpp"

namespace fwgl::bindings {
namespace {

std::unique_ptr<software::Renderer> renderer;

/// Returns the address of the pixels, which are valid until the next call.
Result<double> draw(double view, double scene, double camera) {
    FWGL_TRY(software::rasterizeLabels(world.assets));
    FWGL_LET(frame, buildFrame(view, scene, camera));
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
