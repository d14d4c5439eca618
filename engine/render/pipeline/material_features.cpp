#include "render/pipeline/material_features.hpp"

#include "generated/shaders.hpp"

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
                    .isUsed = hasMap<normal>,
                    .parameters = [](const Material& m) { return vec4(m.normalScale, 0, 0, 0); }},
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
        .name = "applyMetallicRoughness_",
        .chunk = generated::metallicRoughnessShader,
        .maps = bitOf(metallicRoughness),
        .isUsed = [](const Material& m) { return hasMap<metallicRoughness>(m) && m.model == ShadingModel::pbr; },
        .parameters = noParameters},
};

} // namespace

std::span<const MaterialFeature> materialFeatures() { return features; }

bool holdsColor(MaterialMap map) {
    return std::ranges::any_of(features,
                               [&](const MaterialFeature& each) { return (each.colorMaps & bitOf(map)) != 0; });
}

MapRow mapRowOf(const Assets& assets, const Material& material, MaterialMap map) {
    const Slot texture = material.map(map);
    if (!texture) return {};
    const ImageState state = assets.stateOf(assets.imageOf(texture));
    if (holdsColor(map)) return {assets.textureRows[texture], state == ImageState::loading ? MapRow::waiting : 1};
    return {assets.textureRows[texture], state == ImageState::ready ? 1.0F : 0.0F};
}

bool staysEncoded(const Assets& assets, Slot image) {
    return image != 0 && assets.images[image].pixelSource != PixelSource::stored;
}

void addFeatures(const Assets& assets, const Material& material, SurfaceKey& key) {
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < features.size(); ++i) {
        if (!features[i].isUsed(material)) continue;
        key.features |= 1U << i;
        wanted |= features[i].maps;
    }
    forEachBit(wanted, 0, [&](uint32_t index) {
        const auto map = static_cast<MaterialMap>(index);
        if (!material.map(map)) return;
        key.maps |= bitOf(map);
        if (key.has(ShadingModel::pbr) && holdsColor(map) && staysEncoded(assets, assets.imageOf(material.map(map))))
            key.encodedMaps |= bitOf(map);
    });
}

bool listFeatureUniforms(const Assets& assets, const Material& material, const SurfaceKey& key,
                         Buffer<vec4>& uniforms) {
    uniforms.clear();
    if (!uniforms.reserve((2 * materialMapCount) + features.size())) return false;
    forEachMap(key, [&](MaterialMap map, uint32_t /*n*/) {
        const MapRow row = mapRowOf(assets, material, map);
        uniforms.pushReserved(row.mapping.x);
        uniforms.pushReserved({vec3(row.mapping.y), row.state});
    });
    forEachBit(key.features, 0, [&](uint32_t i) { uniforms.pushReserved(features[i].parameters(material)); });
    return true;
}

} // namespace fwgl
