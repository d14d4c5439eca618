#include "render/pipeline/shader_key.hpp"

namespace fwgl {
namespace {

/// Beside a light table, only a few lights get slots: a sun and a sky, typically.
constexpr uint32_t maxSlotsBesideTable = 3;

} // namespace

LightSlot slotFor(const Frame& frame, uint32_t light) {
    const LightRow& row = frame.lights[light];
    if (row.inverseRange == LightRow::hemisphere) return {LightSlot::Type::hemisphere};
    const LightSlot::Type positional = row.cone == LightRow().cone ? LightSlot::Type::point : LightSlot::Type::spot;
    return {row.inverseRange < 0 ? LightSlot::Type::directional : positional, light < frame.shadowRows.size()};
}

uint32_t fittedLightCount(const Frame& frame) {
    const FrameUniforms& constants = frame.constants;
    return constants.lightCount <= maxFittedLights ? constants.lightCount
                                                   : std::min(constants.unclustered, maxSlotsBesideTable);
}

LightingKey lightingKeyOf(const Frame& frame) {
    const FrameUniforms& constants = frame.constants;
    const uint32_t fitted = fittedLightCount(frame);
    LightingKey key{.hasLightList = fitted < constants.unclustered,
                    .hasListShadows = fitted < frame.shadowRows.size(),
                    .hasClusters = constants.clusterGroups > 0,
                    .isLit = constants.isLit != 0,
                    .hasSpecular = frame.hasSpecularLight,
                    .hasAmbient = frame.hasAmbientLight,
                    .hasEnvironment = constants.environment > 0,
                    .hasExposure = constants.exposure != 1,
                    .writesRadiance = frame.hasGlass,
                    .toneMapping = static_cast<ToneMapping>(constants.toneMapping),
                    .fog = static_cast<Fog>(constants.fog)};
    // The slots are sorted, so that scenes with the same kinds of light share programs.
    const auto rank = [](LightSlot slot) { return (static_cast<int>(slot.type) * 2) + (slot.hasShadow ? 1 : 0); };
    for (uint32_t i = 0; i < fitted; ++i) {
        key.slots[i] = slotFor(frame, i);
        for (uint32_t k = i; k > 0 && rank(key.slots[k]) < rank(key.slots[k - 1]); --k)
            std::swap(key.slots[k], key.slots[k - 1]);
    }
    return key;
}

ShaderKey shaderKeyOf(const SurfaceKey& surface, const LightingKey& lighting) {
    ShaderKey key{surface};
    if (surface.isDepthOnly || surface.screen == Screen::effect || surface.screen == Screen::contactTexture) return key;
    key.lighting.writesGlow = lighting.writesGlow && surface.screen != Screen::copy;
    if (lighting.writesRadiance && surface.screen != Screen::copy) {
        key.lighting.writesRadiance = true;
        key.lighting.toneMapping = lighting.toneMapping;
    }
    if (surface.screen != Screen::none) {
        if (!surface.isTextureEncoded) key.lighting.toneMapping = lighting.toneMapping;
        return key;
    }
    const bool isUnlit = surface.models == 1U << static_cast<uint32_t>(ShadingModel::unlit);
    if (lighting.isLit && surface.drawMode == DrawMode::solid && !isUnlit) {
        key.lighting = lighting;
        const bool hasSamplerLeft =
            !lighting.hasClusters || std::popcount(surface.maps) + (surface.isCustom ? 2 : 0) < 11;
        key.lighting.hasOcclusion = lighting.hasOcclusion && !surface.isBlended && !surface.isGlass && hasSamplerLeft;
        key.lighting.hasSpecular = lighting.hasSpecular && !surface.isMatte;
        // These two would save next to nothing in the other family of models.
        if (surface.has(ShadingModel::pbr)) key.lighting.hasExposure = true;
        else key.lighting.hasAmbient = true;
        key.lighting.hasListShadows = lighting.hasListShadows && surface.receivesShadow;
        for (LightSlot& slot : key.lighting.slots) slot.hasShadow = slot.hasShadow && surface.receivesShadow;
    } else if (surface.isCustom) {
        // It may do lighting of its own, as water does.
        key.lighting.hasEnvironment = lighting.hasEnvironment;
        key.lighting.toneMapping = lighting.toneMapping;
    }
    key.lighting.fog = lighting.fog;
    key.surface.isMatte = key.surface.receivesShadow = false;
    return key;
}

} // namespace fwgl
