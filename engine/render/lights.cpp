#include "render/lights.hpp"

#include "render/lens.hpp"

namespace fwgl {
namespace {

LightRow rowOf(const Light& light, const dmat4& toEye) {
    const dvec3 backward = directionOr(dvec3(toEye[2]), {0, 0, 1});
    if (light.type == LightType::directional) {
        return {.position = backward, .inverseRange = -1, .diffuse = light.diffuse, .specular = light.specular};
    }
    const dvec3& terms = light.attenuation;
    const double constant = terms == dvec3(0) ? 1 : std::max(terms.x, 1e-6);
    LightRow row{.position = toEye[3],
                 .inverseRange = light.range ? static_cast<float>(1 / *light.range) : 0,
                 .diffuse = light.diffuse / constant,
                 .linear = static_cast<float>(terms.y / constant),
                 .specular = light.specular / constant,
                 .quadratic = static_cast<float>(terms.z / constant)};
    if (light.type == LightType::spot) {
        const double outer = sinCosDegrees(light.angle).cos;
        const double inner = sinCosDegrees(light.angle * (1 - light.softness)).cos;
        row.cone = dvec4(backward, -outer) / std::max(inner - outer, 1e-4);
    }
    return row;
}

} // namespace

bool gatherLights(const World& world, Frame& frame) {
    frame.ambient = vec3(0);
    frame.lightCount = 0;
    for (Slot slot = 1; slot < world.lights.endSlot(); ++slot) {
        if (!world.lights.isUsed(slot)) continue;
        const Light& light = world.lights[slot];
        const auto shown = std::ranges::find(frame.spaces, world.graph.spaceOf[light.node], &SpaceInFrame::space);
        if (shown == frame.spaces.end()) continue;
        if (!frame.lights.grow(frame.lightCount + 1)) return false;

        const Affine& matrix = shown->space->matrices[world.graph.poses[light.node].row()];
        const LightRow row = rowOf(light, multiply(shown->toEye, matrixOf(matrix)));
        if (row != frame.lights[frame.lightCount]) frame.lights.set(frame.lightCount, row);
        frame.ambient += vec3(light.ambient);
        ++frame.lightCount;
    }
    return true;
}

} // namespace fwgl
