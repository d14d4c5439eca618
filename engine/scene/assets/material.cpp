#include "scene/assets/material.hpp"

#include "core/color_space.hpp"

namespace fwgl {

bool Material::isPhysical() const {
    return model == ShadingModel::pbr &&
           (ior != MaterialProperties().ior || specularIntensity != 1 || specularColor != white ||
            map(MaterialMap::specularIntensity) || map(MaterialMap::specularColor) || glossiness || transmission > 0 ||
            clearcoat > 0 || vec3(sheenColor) != vec3(0) || iridescence > 0 || anisotropy > 0);
}

MaterialRow rowOf(const Material& material) {
    const uint32_t own = (material.ambient ? 0 : 1) + (material.diffuse ? 0 : 2) + (material.specular ? 0 : 4);
    const bool isMask = material.alphaMode == AlphaMode::mask;
    const bool tintBlends = !isMask && material.alphaMode != AlphaMode::opaque;
    // Dividing the cutoff by the tint's alpha saves multiplying each pixel's.
    const double cutoff = material.alphaCutoff / (isMask ? std::max(material.tint.a, 1e-9) : 1);
    MaterialRow row{
        .ambient = material.ambient.value_or(material.tint),
        .flags = static_cast<float>(own | (static_cast<uint32_t>(material.model) << 3) | (material.toonSteps << 6)),
        .diffuse = material.diffuse.value_or(material.tint),
        .opacity = static_cast<float>(material.opacity * (tintBlends ? material.tint.a : 1)),
        .specular = material.specular.value_or(material.tint),
        .shininess = static_cast<float>(material.shininess),
        .emissive = material.emissive * material.emissiveStrength,
        .alphaCutoff = static_cast<float>(std::min(cutoff, largestNumber))};
    if (material.model == ShadingModel::pbr) {
        row.ambient = row.diffuse;
        row.diffuse = toLinear(row.diffuse);
        row.specular = {material.metallic, material.roughness, 0};
        row.emissive = toLinear(vec3(material.emissive)) * static_cast<float>(material.emissiveStrength);
    }
    return row;
}

bool isBatchedAlike(const Material& a, const Material& b) {
    return a.doubleSided == b.doubleSided && a.alphaMode == b.alphaMode && (a.opacity < 1) == (b.opacity < 1) &&
           (a.tint.a < 1) == (b.tint.a < 1) && a.model == b.model && a.wireframe == b.wireframe &&
           a.wireframeWidth == b.wireframeWidth && a.maps == b.maps && a.isPhysical() == b.isPhysical() &&
           a.isGlass() == b.isGlass() && (a.transmission > 0.5) == (b.transmission > 0.5) &&
           (!a.isGlass() || (a.metallic < 0.5) == (b.metallic < 0.5));
}

} // namespace fwgl
