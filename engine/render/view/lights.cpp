#include "render/view/lights.hpp"

namespace fwgl {
namespace {

/// With fewer lights than this, evaluating all at every pixel is no slower than a cluster lookup.
constexpr uint32_t minLightsToCluster = 5;

vec3 axisOf(const PassSpace& passSpace, const Affine& matrix, int axis) {
    const auto& [x, y, z] = matrix.rows;
    const vec4 own(x[axis], y[axis], z[axis], axis == 3 ? 1 : 0);
    return passSpace.toEye * own;
}

LightRow rowOf(const Light& light, const PassSpace& passSpace, const Affine& matrix) {
    const bool isHemisphere = light.type == LightType::hemisphere;
    const dvec3 diffuse = light.diffuse * light.intensity;
    const dvec3 specular = (isHemisphere ? light.ground : light.specular) * light.intensity;
    const auto direction = [&](int axis) { return normalizeOr(axisOf(passSpace, matrix, axis), {0, 0, 1}); };
    if (isHemisphere || light.type == LightType::directional) {
        return {.position = direction(isHemisphere ? 1 : 2),
                .inverseRange = isHemisphere ? LightRow::hemisphere : LightRow::directional,
                .diffuse = diffuse,
                .specular = specular};
    }
    const dvec3& terms = light.attenuation;
    const double constant = terms == dvec3(0) ? 1 : std::max(terms.x, 1e-6);
    LightRow row{.position = axisOf(passSpace, matrix, 3),
                 .inverseRange = light.range ? static_cast<float>(1 / *light.range) : 0,
                 .diffuse = diffuse / constant,
                 .linear = static_cast<float>(terms.y / constant),
                 .specular = specular / constant,
                 .quadratic = static_cast<float>(terms.z / constant)};
    // A GPU may lose the sign of a zero.
    if (light.falloff == Falloff::gltf) row.linear = -std::max(row.linear, 1e-30F);
    if (light.type == LightType::spot) {
        const double outer = sinCosDegrees(light.angle).cos;
        const double inner = sinCosDegrees(light.angle * (1 - light.softness)).cos;
        row.cone = dvec4(direction(2), -outer) / std::max(inner - outer, 1e-4);
    }
    return row;
}

bool mayCluster(const Light& light) {
    return light.range && !light.shadows && (light.type == LightType::point || light.type == LightType::spot);
}

} // namespace

Status gatherLights(const World& world, ShadowBuilder& shadows, Frame& frame) {
    FrameUniforms& constants = frame.constants;
    const std::vector<PassSpace>& spaces = frame.pass->spaces;
    if (!frame.lights.grow(world.lights.count())) return outOfMemory();
    for (const bool clustered : {false, true}) {
        constants.unclustered = constants.lightCount;
        for (Slot slot = 1; slot < world.lights.endSlot(); ++slot) {
            if (!world.lights.isUsed(slot) || mayCluster(world.lights[slot]) != clustered) continue;
            const Light& light = world.lights[slot];
            const auto passSpace = std::ranges::find(spaces, world.graph.spaceOf[light.node], &PassSpace::space);
            if (passSpace == spaces.end()) continue;
            LightRow row =
                rowOf(light, *passSpace, passSpace->space->matrices[world.graph.transforms[light.node].row()]);
            if (light.shadows) FWGL_TRY(shadows.add(light, row));
            frame.lights.update(constants.lightCount++, row);
            constants.ambient += vec3(light.ambient * light.intensity);
            constants.isLit = 1;
        }
    }
    if (constants.lightCount - constants.unclustered < minLightsToCluster) constants.unclustered = constants.lightCount;
    return {};
}

} // namespace fwgl
