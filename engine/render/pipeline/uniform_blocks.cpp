#include "render/pipeline/uniform_blocks.hpp"

#include "core/color_space.hpp"

namespace fwgl {
namespace {

constexpr uint32_t noLight = UINT32_MAX;

/// Gives each slot one of the first `count` lights, or none. A light whose shadows have been turned on or off takes a
/// slot of its type, if there is one to spare.
std::array<uint32_t, maxFittedLights> assignSlots(const Frame& frame, const LightingKey& key, uint32_t count) {
    std::array<uint32_t, maxFittedLights> lights{};
    lights.fill(noLight);
    for (const bool mustBeExact : {true, false}) {
        for (uint32_t light = 0; light < count; ++light) {
            const LightSlot wanted = slotFor(frame, light);
            for (size_t i = 0; i < lights.size() && std::ranges::find(lights, light) == lights.end(); ++i) {
                if (lights[i] == noLight && (mustBeExact ? key.slots[i] == wanted : key.slots[i].type == wanted.type))
                    lights[i] = light;
            }
        }
    }
    return lights;
}

} // namespace

dmat4 ClipConvention::apply(dmat4 projection) const {
    for (int i = 0; i < 4; ++i) {
        dvec4& column = projection[i];
        if (isZeroToOne) column.z = (column.w + (isReversed ? -column.z : column.z)) / 2;
        if (flipsY) column.y = -column.y;
        column += dvec4(jitter, 0, 0) * column.w;
    }
    return projection;
}

bool UniformBlocks::fill(const Frame& source, const LightingKey& key, const ClipConvention& clip) {
    const FrameUniforms& constants = source.constants;
    uint32_t slotted = key.hasClusters ? constants.unclustered : constants.lightCount;
    if (key.hasLightList) slotted = key.slots == lightingKeyOf(source).slots ? fittedLightCount(source) : 0;
    frame = {.constants = constants,
             .projection = clip.apply(source.fittedProjection),
             .linearAmbient = toLinear(constants.ambient),
             .firstListed = slotted,
             .nearPlane = clip.isReversed ? vec2(-1, 1) : vec2(1, clip.isZeroToOne ? 0 : 1),
             .farDepth = clip.isReversed ? 0.0F : 1.0F,
             .flipY = clip.flipsY ? -1.0F : 1.0F};
    // Only custom shaders read the time, and without it the block seldom changes.
    if (!source.hasCustomShaders && !key.hasShadows()) frame.constants.time = 0;

    shadows.clear();
    if (key.hasShadows() && !shadows.resize(key.hasListShadows ? maxShadowRows : maxFittedLights)) return false;
    const std::array lights = assignSlots(source, key, slotted);
    for (size_t i = 0; i < lights.size(); ++i) {
        // A slot with no light is black, but still needs a direction.
        frame.lights[i] = lights[i] == noLight ? LightRow{.position = {0, 0, 1}} : source.lights[lights[i]];
        if (key.slots[i].hasShadow && lights[i] < source.shadowRows.size()) shadows[i] = source.shadowRows[lights[i]];
    }
    if (key.hasListShadows) std::ranges::copy(source.shadowRows, &shadows[maxFittedLights]);
    return true;
}

} // namespace fwgl
