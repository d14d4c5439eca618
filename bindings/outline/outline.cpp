// This part has no functions for TypeScript to call. Linking it registers it.
#include "handles.hpp"
#include "render/outline/outline_passes.hpp"
#include "render/webgl2/outline/outline_drawer.hpp"

namespace fwgl::bindings {

EMSCRIPTEN_BINDINGS(outlinePart) {
    outlines = &outlineHooks();
    webgl2::PartPass::runOutline = webgl2::runOutlinePass;
}

} // namespace fwgl::bindings
