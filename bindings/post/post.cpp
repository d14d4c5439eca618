// This part has no functions for TypeScript to call. Linking it registers it.
#include "handles.hpp"
#include "render/post/post_processing.hpp"
#include "render/webgl2/post/backend.hpp"

namespace fwgl::bindings {

EMSCRIPTEN_BINDINGS(post) {
    postProcessing = &post::processing();
    webgl2::beginPostPass = webgl2::beginPassWithEffects;
}

} // namespace fwgl::bindings
