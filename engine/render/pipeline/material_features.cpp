#include "render/pipeline/material_features.hpp"

#include "generated/shaders.hpp"
#include "render/pipeline/physical_materials.hpp"

namespace fwgl {
namespace {

using enum MaterialMap;

template <MaterialMap Map>
bool hasMap(const Material& material) {
    return material.map(Map) != 0;
}

vec4 noParameters(const Material& /*material*/) { return vec4(0); }

constexpr std::array features = {
    MaterialFeature{.name = "applyLayers_",
                    .chunk = generated::layersShader,
                    .maps = bitOf(layer1) | bitOf(layer2) | bitOf(layerMask),
                    .colorMaps = bitOf(layer1) | bitOf(layer2),
                    .isUsed = [](const Material& m) { return hasMap<layer1>(m) || hasMap<layer2>(m); },
                    .parameters =
                        [](const Material& m) {
                            return vec4(m.layer1Opacity, static_cast<int>(m.layer1Blend), m.layer2Opacity,
                                        static_cast<int>(m.layer2Blend));
                        }},
    MaterialFeature{.name = "applyNormalMap_",
                    .chunk = generated::normalMapShader,
                    .maps = bitOf(normal),
                    .needsTangents = true,
                    .isUsed = hasMap<normal>,
                    .parameters = [](const Material& m) { return vec4(m.normalScale, 0, 0, 0); }},
    MaterialFeature{.name = "applyBumpMap_",
                    .chunk = generated::bumpMapShader,
                    .maps = bitOf(bump),
                    .needsTangents = true,
                    .isUsed = hasMap<bump>,
                    .parameters = [](const Material& m) { return vec4(m.bumpScale, m.normalScale, 0, 0); }},
    MaterialFeature{.name = "applyOcclusion_",
                    .chunk = generated::occlusionShader,
                    .maps = bitOf(occlusion),
                    .isUsed = hasMap<occlusion>,
                    .parameters = [](const Material& m) { return vec4(m.occlusionStrength, 0, 0, 0); }},
    MaterialFeature{.name = "applyEmissiveMap_",
                    .chunk = generated::emissiveMapShader,
                    .maps = bitOf(emissive),
                    .colorMaps = bitOf(emissive),
                    .isUsed = hasMap<emissive>,
                    .parameters = noParameters},
    MaterialFeature{
        .name = "applySpecularMap_",
        .chunk = generated::specularMapShader,
        .maps = bitOf(specularColor),
        .colorMaps = bitOf(specularColor),
        .isUsed = [](const Material& m) { return hasMap<specularColor>(m) && m.model != ShadingModel::pbr; },
        .parameters = noParameters},
    MaterialFeature{
        .name = "applyMetallicRoughness_",
        .chunk = generated::metallicRoughnessShader,
        .maps = bitOf(metallicRoughness),
        .isUsed = [](const Material& m) { return hasMap<metallicRoughness>(m) && m.model == ShadingModel::pbr; },
        .parameters = noParameters},
};

constexpr uint32_t coreFeatureCount = features.size();

uint32_t featureCount(bool withPhysical) {
    return coreFeatureCount + static_cast<uint32_t>(withPhysical ? physicalMaterials->features.size() : 0);
}

} // namespace

const PhysicalMaterials* physicalMaterials = nullptr;

const MaterialFeature& featureAt(uint32_t index) {
    return index < coreFeatureCount ? features[index] : physicalMaterials->features[index - coreFeatureCount];
}

bool holdsColor(MaterialMap map) {
    const auto holds = [&](const MaterialFeature& each) { return (each.colorMaps & bitOf(map)) != 0; };
    return std::ranges::any_of(features, holds) ||
           (physicalMaterials != nullptr && std::ranges::any_of(physicalMaterials->features, holds));
}

MapRow mapRowOf(const Assets& assets, const Material& material, MaterialMap map) {
    const Slot texture = material.map(map);
    if (!texture) return {};
    const Slot image = assets.imageOf(texture);
    const ImageState state = assets.stateOf(image);
    const TextureRow& mapping = assets.textureRows[texture];
    if (state == ImageState::ready) return {mapping, assets.images[image].isCompressed ? MapRow::straight : 1};
    // A colour map that has failed shows the checker.
    if (holdsColor(map)) return {mapping, state == ImageState::loading ? MapRow::waiting : 1};
    return {mapping, 0};
}

bool staysEncoded(const Assets& assets, Slot image) {
    return image != 0 && assets.images[image].pixelSource != PixelSource::stored;
}

void addFeatures(const Assets& assets, const Material& material, const MeshData& mesh, SurfaceKey& key) {
    key.isPhysical =
        physicalMaterials != nullptr && !key.isDepthOnly && key.has(ShadingModel::pbr) && material.isPhysical();
    key.isGlass = key.isPhysical && material.isGlass();
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < featureCount(key.isPhysical); ++i) {
        const MaterialFeature& feature = featureAt(i);
        if (!feature.isUsed(material)) continue;
        key.features |= 1U << i;
        wanted |= feature.maps;
        if (feature.needsTangents) key.hasTangents = key.drawMode == DrawMode::solid && !mesh.tangents.empty();
    }
    forEachBit(wanted, 0, [&](uint32_t index) {
        const auto map = static_cast<MaterialMap>(index);
        if (!material.map(map)) return;
        key.maps |= bitOf(map);
        if (key.has(ShadingModel::pbr) && holdsColor(map) && staysEncoded(assets, assets.imageOf(material.map(map))))
            key.encodedMaps |= bitOf(map);
    });
    if (key.isPhysical) physicalMaterials->packMaps(key);
}

bool listFeatureUniforms(const Assets& assets, const Material& material, const SurfaceKey& key,
                         Buffer<vec4>& uniforms) {
    uniforms.clear();
    if (!uniforms.reserve((2 * materialMapCount) + featureCount(key.isPhysical))) return false;
    forEachMap(key, [&](MaterialMap map, uint32_t /*n*/) {
        const MapRow row = mapRowOf(assets, material, map);
        uniforms.pushReserved(row.mapping.x);
        uniforms.pushReserved({vec3(row.mapping.y), row.state});
    });
    forEachBit(key.features, 0, [&](uint32_t i) { uniforms.pushReserved(featureAt(i).parameters(material)); });
    return true;
}

} // namespace fwgl
