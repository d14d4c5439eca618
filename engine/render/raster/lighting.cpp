#include "render/raster/lighting.hpp"

#include "render/environment.hpp"
#include "render/raster/images.hpp"

namespace fwgl::raster {
namespace {

float squared(float number) { return number * number; }

/// What a light of strength 1 adds, before its colours.
Gathered reflect(const MaterialRow& finish, const vec3& n, const vec3& l, const vec3& v) {
    const Shading model = modelOf(finish);
    const vec3 h = glm::normalize(l + v);
    const float facing = glm::dot(n, l);
    if (model == Shading::pbr) {
        const float alpha2 = squared(squared(finish.shininess));
        const float nv = std::max(glm::dot(n, v), 1e-4F);
        const float spread = (squared(glm::dot(n, h)) * (alpha2 - 1)) + 1;
        const auto masking = [&](float cos) { return std::sqrt((cos * cos * (1 - alpha2)) + alpha2); };
        const float seen = 0.5F / ((facing * masking(nv)) + (nv * masking(facing)));
        const float edge = std::max(1 - glm::dot(v, h), 0.0F);
        const vec3 fresnel = glm::mix(finish.specular, vec3(1), edge * squared(squared(edge)));
        return {(1.0F - fresnel) * facing, fresnel * (facing * seen * alpha2 / squared(spread))};
    }
    const float aligned = model == Shading::blinn ? glm::dot(n, h) : glm::dot(glm::reflect(-l, n), v);
    const float highlight = std::pow(std::max(aligned, 1e-20F), finish.shininess);
    if (model != Shading::toon) return {vec3(facing), vec3(highlight)};
    const auto steps = static_cast<float>(static_cast<uint32_t>(finish.flags) >> 6);
    return {vec3(std::ceil(std::min(facing, 1.0F) * steps) / steps), vec3(highlight >= 0.5F ? 1 : 0)};
}

/// The part of the four nearest texels that `depth` is not behind. `point` is in texels, from the top left.
float compare(const Samples& map, const vec2& point, float depth) {
    const vec2 corner = glm::floor(point - 0.5F);
    const auto at = [&](int right, int down) {
        const glm::ivec2 texel =
            glm::clamp(glm::ivec2(corner) + glm::ivec2(right, down), 0, static_cast<int>(map.width()) - 1);
        return depth <= map.depthAt((static_cast<size_t>(texel.y) * map.width()) + static_cast<size_t>(texel.x)) ? 1.0F
                                                                                                                 : 0.0F;
    };
    const vec2 part = point - 0.5F - corner;
    return glm::mix(glm::mix(at(0, 0), at(1, 0), part.x), glm::mix(at(0, 1), at(1, 1), part.x), part.y);
}

/// Khronos's PBR Neutral.
vec3 neutral(vec3 light) {
    const float least = std::min({light.r, light.g, light.b});
    light -= least < 0.08F ? least - (6.25F * least * least) : 0.04F;
    const float peak = std::max({light.r, light.g, light.b});
    if (peak < 0.76F) return light;
    const float newPeak = 1 - (0.0576F / (peak - 0.52F));
    return glm::mix(vec3(newPeak), light * newPeak / peak, 1 / ((0.15F * (peak - newPeak)) + 1));
}

} // namespace

Lighting::Lighting(const Assets& assets, const Frame& frame, std::span<const Samples> shadowMaps)
    : frame_(&frame), environment_(frame.environment ? assets.images[frame.environment].environment.get() : nullptr),
      shadowMaps_(shadowMaps) {}

vec3 Lighting::wayToEye(const vec3& position) const {
    return frame_->constants.perspective > 0 ? glm::normalize(-position) : vec3(0, 0, 1);
}

Gathered Lighting::gather(const MaterialRow& finish, const Spot& spot) const {
    Gathered sum;
    const vec3 v = wayToEye(spot.position);
    for (uint32_t i = 0; i < frame_->constants.lightCount; ++i) {
        const LightRow& light = frame_->lights[i];
        const bool isPlaced = light.inverseRange >= 0;
        vec3 l = isPlaced ? light.position - spot.position : light.position;
        const float d = glm::length(l);
        if (d * light.inverseRange >= 1) continue;
        l /= std::max(d, 1e-20F);
        const float facing = glm::dot(spot.normal, l);
        if (light.inverseRange == LightRow::hemisphere) {
            sum.around += glm::mix(light.specular, light.diffuse, (facing + 1) / 2);
            continue;
        }
        if (!(facing > 1e-5F)) continue;
        const float reach = squared(d * light.inverseRange);
        const float window = (1 - reach) * (light.linear < 0 ? 1 + reach : 1 - reach);
        const float cone = std::clamp(glm::dot(light.cone, vec4(l, 1)), 0.0F, 1.0F);
        float strength =
            isPlaced ? window * squared(cone) / (1 + (d * (std::abs(light.linear) + (d * light.quadratic)))) : 1;
        if (spot.receivesShadow && strength > 0 && !shadowMaps_.empty()) strength *= unshadowed(light, spot);
        const Gathered part = reflect(finish, spot.normal, l, v);
        sum.diffuse += strength * part.diffuse * light.diffuse;
        sum.specular += strength * part.specular * light.specular;
    }
    return sum;
}

float Lighting::unshadowed(const LightRow& light, const Spot& spot) const {
    const auto first = static_cast<size_t>(light.firstShadow);
    for (size_t i = first; i < first + static_cast<size_t>(light.shadowCount); ++i) {
        const ShadowRow& row = frame_->shadowRows[i];
        vec4 clip = row.toClip * vec4(spot.position, 1);
        const vec3 axis = glm::normalize(vec3(row.toClip[0].z, row.toClip[1].z, row.toClip[2].z));
        const float tilt = glm::length(glm::cross(spot.plainNormal, axis));
        const vec4 away(spot.plainNormal * (1 + ((light.shadowRadius + 1) * tilt)), 0);
        clip += row.toClip * away * (row.texel * std::abs(clip.w));
        if (!(std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w * light.shadowReach)) continue;
        const Samples& map = shadowMaps_[i];
        const vec3 place = (vec3(clip.x, -clip.y, clip.z) / (2 * clip.w)) + 0.5F;
        const int taps = static_cast<int>(light.shadowRadius * 5) + 1;
        float sum = 0;
        vec2 turn(light.shadowRadius, 0);
        for (int tap = 0; tap < taps; ++tap) {
            const float out = std::sqrt((static_cast<float>(tap) + 0.5F) / static_cast<float>(taps));
            sum +=
                compare(map, (vec2(place) * static_cast<float>(map.width())) + (turn * out), std::min(place.z, 1.0F));
            turn = (turn * -0.7373689F) + (vec2(turn.y, -turn.x) * 0.6754903F);
        }
        return sum / static_cast<float>(taps);
    }
    return 1;
}

vec3 Lighting::irradiance(const vec3& normal) const {
    const Constants& constants = frame_->constants;
    const std::array<float, 9> harmonics = harmonicsAt(mat3(constants.toSky) * normal);
    vec3 sum(0);
    for (size_t i = 0; i < harmonics.size(); ++i) sum += vec3(constants.irradiance[i]) * harmonics[i];
    return glm::max(sum, 0.0F) * constants.environment;
}

vec3 Lighting::reflection(const vec3& way, float roughness) const {
    constexpr uint32_t last = Environment::levelCount - 1;
    const vec2 point = panoramaPoint(mat3(frame_->constants.toSky) * way);
    const float detail = last * std::pow(roughness, 2 / 3.0F);
    const uint32_t level = std::min(static_cast<uint32_t>(detail), last - 1);
    const auto at = [&](uint32_t n) { return sampleRadiance(environment_->levels[n], Environment::width >> n, point); };
    return glm::mix(at(level), at(level + 1), detail - static_cast<float>(level)) * frame_->constants.environment;
}

vec3 Lighting::classic(const MaterialRow& finish, const Gathered& light, const vec3& normal, float open) const {
    const Constants& constants = frame_->constants;
    const vec3 ambient = constants.ambient + (environment_ ? toSrgb(irradiance(normal)) : vec3(0));
    const vec3 color = finish.emissive + (finish.ambient * ambient * open) +
                       (finish.diffuse * (light.diffuse + (light.around * open))) + (finish.specular * light.specular);
    return constants.exposure != 1 || constants.toneMapping != 0 ? develop(toLinear(color)) : color;
}

vec3 Lighting::physical(MaterialRow finish, const Spot& spot, float open) const {
    const float metallic = finish.specular.x;
    const float roughness = std::min(1.0F, std::max(0.0525F, finish.specular.y) + spot.turn);
    const vec3 matte = finish.diffuse * (1 - metallic);
    finish.specular = glm::mix(vec3(0.04F), finish.diffuse, metallic);
    finish.shininess = roughness;
    const Gathered light = gather(finish, spot);

    vec3 around = toLinear(frame_->constants.ambient) + light.around;
    vec3 reflected = around;
    const vec3 v = wayToEye(spot.position);
    if (environment_) {
        reflected +=
            reflection(glm::mix(glm::reflect(-v, spot.normal), spot.normal, squared(squared(roughness))), roughness);
        around += irradiance(spot.normal);
    }
    const mat4 ofWhite(0.99, 1.08, -3.86, 2.09, -0.02, 0.62, -2.07, 1.76, 0.18, -8.11, 18.06, -10.17, -0.2, 5.23, -9.08,
                       4.37);
    const mat4 ofBlack(-0.003, 0.109, -0.245, 0.14, 0.078, -2.405, 5.303, -3.004, -0.323, 8.711, -18.599, 10.306, 1.217,
                       -15.375, 28.897, -14.81);
    const float x = 1 - std::max(glm::dot(spot.normal, v), 0.0F);
    const vec4 slant(1, x, squared(x), squared(squared(x)));
    const vec4 rough(1, squared(roughness) * vec3(1, roughness, squared(roughness)));
    const float fromWhite = std::min(glm::dot(rough, ofWhite * slant), 1.0F);
    const vec3 once =
        glm::mix(vec3(std::max(glm::dot(rough, ofBlack * slant), 0.0F)), vec3(fromWhite), finish.specular);
    const vec3 average = ((finish.specular * 20.0F) + 1.0F) / 21.0F * (1 - fromWhite);
    const vec3 again = once * average / (1.0F - average);
    const vec3 indirect = (once * reflected) + ((again + (matte * (1.0F - once - again))) * around);
    return develop(finish.emissive + (matte * light.diffuse) + light.specular + (indirect * open));
}

vec3 Lighting::develop(vec3 light) const {
    light *= frame_->constants.exposure;
    const auto curve = static_cast<ToneMapping>(frame_->constants.toneMapping);
    if (curve == ToneMapping::neutral) light = neutral(light);
    if (curve == ToneMapping::filmic)
        light = light * ((2.51F * light) + 0.03F) / ((light * ((2.43F * light) + 0.59F)) + 0.14F);
    if (curve == ToneMapping::reinhard) light /= 1.0F + light;
    return toSrgb(glm::min(light, 1.0F));
}

vec3 Lighting::fogged(const vec3& color, const vec3& position) const {
    const Constants& constants = frame_->constants;
    const auto fog = static_cast<Fog>(constants.fog);
    if (fog == Fog::none) return color;
    const float d = constants.perspective > 0 ? glm::length(position) : -position.z;
    const float lost = fog == Fog::linear
                           ? (d - constants.fogNear) / std::max(constants.fogFar - constants.fogNear, 1e-6F)
                           : 1 - std::exp(-d * constants.fogDensity);
    return glm::mix(color, constants.fogColor, std::clamp(lost, 0.0F, 1.0F));
}

} // namespace fwgl::raster
