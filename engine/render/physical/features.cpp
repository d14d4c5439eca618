// The descriptors of glTF's material extensions.
#include "render/physical/features.hpp"

#include "core/color_space.hpp"
#include "generated/shaders.hpp"
#include "render/physical/absorption.hpp"
#include "render/physical/glass_layers.hpp"

namespace fwgl::physical {
namespace {

using enum MaterialMap;

vec4 linearWith(const Color& color, double fourth) { return {toLinear(vec3(color)), fourth}; }

constexpr std::array features = {
    MaterialFeature{.name = "applyIor_",
                    .chunk = generated::iorShader,
                    .isUsed = [](const Material& /*m*/) { return true; },
                    .parameters = [](const Material& m) { return vec4(m.ior, 0, 0, 0); }},
    MaterialFeature{.name = "applySpecular_",
                    .chunk = generated::specularShader,
                    .maps = bitOf(specularIntensity) | bitOf(specularColor),
                    .colorMaps = bitOf(specularColor),
                    .isUsed = [](const Material& m) { return !m.glossiness; },
                    .parameters = [](const Material& m) { return linearWith(m.specularColor, m.specularIntensity); }},
    MaterialFeature{
        .name = "applySpecularGlossiness_",
        .chunk = generated::specularGlossinessShader,
        .maps = bitOf(specularColor) | bitOf(glossiness),
        .colorMaps = bitOf(specularColor),
        .isUsed = [](const Material& m) { return m.glossiness.has_value(); },
        .parameters = [](const Material& m) { return linearWith(m.specularColor, m.glossiness.value_or(0)); }},
    MaterialFeature{.name = "applyTransmission_",
                    .chunk = generated::transmissionShader,
                    .maps = bitOf(transmission),
                    .isUsed = [](const Material& m) { return m.isGlass(); },
                    .parameters = [](const Material& m) { return vec4(m.transmission, m.dispersion, 0, 0); }},
    MaterialFeature{.name = "applyVolume_",
                    .chunk = generated::volumeShader,
                    .maps = bitOf(thickness),
                    .isUsed = [](const Material& m) { return m.isGlass() && m.thickness > 0; },
                    .parameters = [](const Material& m) { return vec4(absorptionOf(m), m.thickness); }},
    MaterialFeature{
        .name = "applyIridescence_",
        .chunk = generated::iridescenceShader,
        .maps = bitOf(iridescence) | bitOf(iridescenceThickness),
        .isUsed = [](const Material& m) { return m.iridescence > 0; },
        .parameters =
            [](const Material& m) { return vec4(m.iridescence, m.iridescenceIOR, m.iridescenceThicknessRange); }},
    MaterialFeature{.name = "applyAnisotropy_",
                    .chunk = generated::anisotropyShader,
                    .maps = bitOf(anisotropy),
                    .needsTangents = true,
                    .isUsed = [](const Material& m) { return m.anisotropy > 0; },
                    .parameters =
                        [](const Material& m) {
                            const auto [sin, cos] = sinCosDegrees(m.anisotropyRotation);
                            return vec4(m.anisotropy, cos, sin, 0);
                        }},
    MaterialFeature{.name = "applySheen_",
                    .chunk = generated::sheenShader,
                    .maps = bitOf(sheenColor) | bitOf(sheenRoughness),
                    .colorMaps = bitOf(sheenColor),
                    .isUsed = [](const Material& m) { return vec3(m.sheenColor) != vec3(0); },
                    .parameters = [](const Material& m) { return linearWith(m.sheenColor, m.sheenRoughness); }},
    MaterialFeature{
        .name = "applyClearcoat_",
        .chunk = generated::clearcoatShader,
        .maps = bitOf(clearcoat) | bitOf(clearcoatRoughness) | bitOf(clearcoatNormal),
        .needsTangents = true,
        .isUsed = [](const Material& m) { return m.clearcoat > 0; },
        .parameters =
            [](const Material& m) { return vec4(m.clearcoat, m.clearcoatRoughness, m.clearcoatNormalScale, 0); }},
};

/// WebGL2 promises a fragment shader 16 samplers. The base texture, shadows, the environment, the light table and the
/// clusters may take five.
constexpr int samplersForMaps = 16 - 5;

void packMaps(SurfaceKey& key) {
    const int room = samplersForMaps - (key.isCustom ? 2 : 0) - (key.isGlass ? 1 : 0);
    if (std::popcount(key.maps) <= room) return;
    // The array takes a sampler itself, and the bump map's chunk needs its own.
    while (std::popcount(key.maps & ~key.packedMaps) >= room)
        key.packedMaps |= std::bit_floor(key.maps & ~key.packedMaps & ~bitOf(bump));
    forEachBit(key.packedMaps, 0, [&](uint32_t map) {
        if (holdsColor(static_cast<MaterialMap>(map))) key.encodedMaps |= 1U << map;
    });
}

} // namespace

const PhysicalMaterials& materials() {
    static constexpr PhysicalMaterials all{features,
                                           generated::preludeShader,
                                           generated::physicalShadingShader,
                                           generated::radianceShader,
                                           packMaps,
                                           layerGlass,
                                           addGlassPasses};
    return all;
}

} // namespace fwgl::physical
