// This part has no functions for TypeScript to call. Linking it registers it.
#include "handles.hpp"
#include "render/physical/features.hpp"
#include "render/webgl2/physical/backend.hpp"

namespace fwgl::bindings {

EMSCRIPTEN_BINDINGS(materials) {
    physicalMaterials = &physical::materials();
    webgl2::PhysicalBackend::create = webgl2::createPhysicalBackend;
    // What has been planned or drawn without it is out of date.
    if (world.assets.usesPhysicalMaterials) world.assets.materialRows.touch(0);
}

} // namespace fwgl::bindings
