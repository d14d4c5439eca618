#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// The custom shader that a batch is drawn with, or null.
inline const ShaderCode* customShaderOf(const Assets& assets, const BatchKey& key) {
    return key.material ? assets.shaderOf(key.material) : nullptr;
}

/// When a material's custom shader was last given a new uniform, data texture, count of instances or time.
inline Stamp shaderInputsChanged(const Assets& assets, Slot slot, Stamp timeChanged) {
    const Material& material = assets.materials[slot];
    if (material.instanceCount == 0) return assets.instanceCountsChanged;
    Stamp changed = std::max(material.uniforms.changed(), assets.shaderOf(slot)->usesTime() ? timeChanged : 0);
    for (const MaterialMap map : {MaterialMap::shaderMap1, MaterialMap::shaderMap2}) {
        if (const Slot image = assets.imageOf(material.map(map)))
            changed = std::max(changed, assets.images[image].numbers.latest());
    }
    return std::max(changed, material.instanceCount > 0 ? assets.instanceCountsChanged : 0);
}

} // namespace fwgl
