// A scene's list of post effects, each of which is a material.
#include "handles.hpp"
#include "scene/assets/maps.hpp"

namespace fwgl::bindings {
namespace {

/// Returns the null handle past the end of the list.
Result<double> getPostEffect(double sceneHandle, double index) {
    FWGL_LET(scene, nodeAt(sceneHandle));
    const std::span effects = postEffectsOf(world, scene);
    const auto at = static_cast<size_t>(index);
    return world.assets.materials.handleOf(at < effects.size() ? effects[at] : 0).pack();
}

/// Appends one. The null handle empties the list instead.
Status appendPostEffect(double sceneHandle, double effectHandle) {
    FWGL_LET(scene, nodeAt(sceneHandle));
    FWGL_LET(effect, materialAt(effectHandle));
    if (effect) return addPostEffect(world, scene, effect);
    for (const Slot each : std::exchange(world.scene(scene).postEffects, {})) world.assets.releaseMaterial(each);
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(postEffects) {
    expose<getPostEffect>("getPostEffect");
    expose<appendPostEffect>("appendPostEffect");
}

} // namespace fwgl::bindings
