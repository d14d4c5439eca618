// Says when the parts `outline` and `transparency` are worth downloading.
#include "handles.hpp"
#include "render/pipeline/outlines.hpp"
#include "render/pipeline/transparency.hpp"
#include "scene/spaces/update.hpp"

namespace fwgl::bindings {
namespace {

/// Particles are never reordered, and a shadow catcher alone has no need of it.
bool hasBlendedSurfaces(const Scene& scene) {
    for (const Slot space : scene.spaces) {
        for (const Batch& batch : world.spaces[space].batches) {
            const BatchKey& key = batch.key;
            if (key.alpha == AlphaClass::blended && key.drawMode == DrawMode::solid &&
                batch.models != 1U << static_cast<uint32_t>(ShadingModel::shadow) &&
                world.assets.instanceCountOf(key.material) < 0)
                return true;
        }
    }
    return false;
}

/// For a model, which has no batches until it is in a scene.
bool hasBlendedMaterials(Slot top) {
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const Shape& shape = world.graph.shapes[walk.node()];
        const Material* material = shape.material ? &world.assets.materials[shape.material] : nullptr;
        if (shape.color.a < 1 || (material && (material->alphaMode == AlphaMode::blend || material->opacity < 1)))
            return true;
    }
    return false;
}

/// 1 for `outline`, plus 2 for `transparency`. Unless the node is a scene that has just been drawn, it `looksAhead`.
Result<double> lackedDrawingParts(double handle, double looksAhead) {
    FWGL_LET(top, nodeAt(handle));
    const double lacked = !outlines && !world.outlines.empty() ? 1 : 0;
    if (transparency) return lacked;
    const bool isScene = world.kindOf(top) == Kind::scene;
    if (isScene && looksAhead != 0) FWGL_TRY(updateSpaces(world, top));
    const bool blends = isScene ? hasBlendedSurfaces(world.scene(top)) : hasBlendedMaterials(top);
    return lacked + (blends ? 2 : 0);
}

} // namespace

EMSCRIPTEN_BINDINGS(drawingParts) { expose<lackedDrawingParts>("lackedDrawingParts"); }

} // namespace fwgl::bindings
