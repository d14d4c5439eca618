#include "render/view/lights.hpp"

namespace fwgl {
namespace {

/// In the order of Frame::lights.
enum class LightGroup : uint8_t { shadowed, unbounded, clusterable };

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

bool castsShadows(const Light& light) { return light.shadows && light.type != LightType::hemisphere; }

bool mayCluster(const Light& light) {
    return light.range && !light.shadows && (light.type == LightType::point || light.type == LightType::spot);
}

/// Calls `visit` with each light that is shown in the pass's scene, its space and its matrix.
template <class Visit>
void forEachLight(const World& world, const Pass& pass, Visit visit) {
    for (Slot slot = 1; slot < world.lights.endSlot(); ++slot) {
        if (!world.lights.isUsed(slot)) continue;
        const Light& light = world.lights[slot];
        const auto passSpace = std::ranges::find(pass.spaces, world.graph.spaceOf[light.node], &PassSpace::space);
        if (passSpace != pass.spaces.end())
            visit(light, *passSpace, passSpace->space->matrices[world.graph.transforms[light.node].row()]);
    }
}

void offerAsKeyLight(const LightRow& row, FrameUniforms& constants) {
    if (constants.keyLightColor.w > 0 || row.inverseRange == LightRow::hemisphere) return;
    constants.keyLight = {row.position, row.inverseRange >= 0 ? 1 : 0};
    constants.keyLightColor = {row.diffuse, 1};
}

} // namespace

Status gatherLights(const World& world, Frame& frame, Buffer<ShadowedLight>& shadowed) {
    FrameUniforms& constants = frame.constants;
    shadowed.clear();
    frame.hasSpecularLight = frame.hasAmbientLight = false;
    if (!frame.lights.grow(world.lights.count()) || !shadowed.reserve(world.lights.count())) return outOfMemory();
    // A counting sort. `next` starts as each group's count, and becomes where its next light goes.
    std::array<uint32_t, 3> next{};
    const auto nextOf = [&](const Light& light) -> uint32_t& {
        const LightGroup others = mayCluster(light) ? LightGroup::clusterable : LightGroup::unbounded;
        return next[static_cast<size_t>(castsShadows(light) ? LightGroup::shadowed : others)];
    };
    forEachLight(world, *frame.pass, [&](const Light& light, const PassSpace&, const Affine&) { ++nextOf(light); });
    constants.lightCount = next[0] + next[1] + next[2];
    constants.unclustered = constants.lightCount <= maxFittedLights ? constants.lightCount : next[0] + next[1];
    next = {0, next[0], next[0] + next[1]};
    forEachLight(world, *frame.pass, [&](const Light& light, const PassSpace& passSpace, const Affine& matrix) {
        const LightRow row = rowOf(light, passSpace, matrix);
        frame.lights.update(nextOf(light)++, row);
        constants.ambient += vec3(light.ambient * light.intensity);
        constants.isLit = 1;
        const bool isHemisphere = light.type == LightType::hemisphere;
        if (isHemisphere || dvec3(light.ambient) != dvec3(0)) frame.hasAmbientLight = true;
        if (!isHemisphere && dvec3(light.specular) != dvec3(0)) frame.hasSpecularLight = true;
        if (!mayCluster(light)) offerAsKeyLight(row, constants);
        if (!castsShadows(light)) return;
        const dmat4 toWorld = multiply(passSpace.toWorld, matrixOf(matrix));
        shadowed.pushReserved({&light, toWorld[3], normalizeOr(toWorld[2], {0, 0, 1})});
    });
    for (uint32_t i = 0; i < constants.unclustered; ++i) offerAsKeyLight(frame.lights[i], constants);
    return {};
}

} // namespace fwgl
