// This part has no functions for TypeScript to call. Linking it registers it.
#include "handles.hpp"
#include "render/transparency/transparency_passes.hpp"
#include "render/webgl2/transparency/depth_peeling.hpp"

namespace fwgl::bindings {

EMSCRIPTEN_BINDINGS(transparencyPart) {
    transparency = &transparencyHooks();
    webgl2::PartPass::runPeel = webgl2::runPeelPass;
}

} // namespace fwgl::bindings
