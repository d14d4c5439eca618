#include "handles.hpp"
#include "render/environment_map.hpp"
#include "render/studio.hpp"

namespace fwgl::bindings {
namespace {

Status fillWithStudio(double handle) {
    FWGL_LET(image, slotIn(world.assets.images, handle, "image"));
    return makeStudio(world.assets, image);
}

bool isEnvironment(Slot image) {
    for (Slot scene = 1; scene < world.scenes.endSlot(); ++scene) {
        if (world.scenes.isUsed(scene) &&
            world.assets.imageOf(world.scenes[scene].maps[static_cast<size_t>(SceneMap::environment)]) == image)
            return true;
    }
    return false;
}

/// Does a step of the prefiltering, if the image is a scene's environment map. Returns whether more steps are left.
Result<double> stepEnvironment(double handle) {
    FWGL_LET(image, slotIn(world.assets.images, handle, "image"));
    if (!isEnvironment(image)) return 0.0;
    FWGL_LET(isFinished, filterEnvironment(world.assets, image, environmentStep));
    return isFinished || world.assets.images[image].pixels.empty() ? 0.0 : 1.0;
}

} // namespace

EMSCRIPTEN_BINDINGS(environments) {
    expose<fillWithStudio>("makeStudio");
    expose<stepEnvironment>("stepEnvironment");
}

} // namespace fwgl::bindings
