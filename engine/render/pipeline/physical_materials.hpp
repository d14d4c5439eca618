// What the main module knows of the part `materials`, which draws glTF's material extensions. Until that has been
// downloaded, materials are drawn without them.
#pragma once

#include "render/pipeline/material_features.hpp"
#include "render/pipeline/pipeline.hpp"

namespace fwgl {

struct PhysicalMaterials {
    std::span<const MaterialFeature> features;
    /// The chunks of shaders/physical that are not features.
    const char* preludeShader;
    const char* shadingShader;
    const char* radianceShader;

    /// Sets the key's `packedMaps`, once the rest of it is set.
    void (*packMaps)(SurfaceKey& key);
    /// Sets Draw::refreshesBackdrop, and splits draws where that needs it. Returns whether the pass has any glass.
    Result<bool> (*layerGlass)(const Assets& assets, Pass& pass);
    /// Adds the passes that take the place of a blended pass with glass in it.
    bool (*addGlassPasses)(RenderPass blended, Buffer<RenderPass>& passes);
};

/// Null until the part has registered.
extern const PhysicalMaterials* physicalMaterials;

/// Glass is opaque to the depth test, but is drawn far to near among the blended objects.
inline bool isGlass(const Assets& assets, const BatchKey& key) {
    return key.material != 0 && key.family == ShaderFamily::pbr && assets.materials[key.material].isGlass();
}

} // namespace fwgl
