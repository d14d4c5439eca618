// This part has no functions for TypeScript to call. Linking it registers it.
#include "handles.hpp"
#include "render/contact/fitter.hpp"
#include "render/webgl2/contact/passes.hpp"

namespace fwgl::bindings {

EMSCRIPTEN_BINDINGS(contactShadow) {
    contactShadows = &contactShadowHooks();
    webgl2::ContactPass::run = webgl2::runContactPass;
}

} // namespace fwgl::bindings
