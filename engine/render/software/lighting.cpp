#include "render/software/lighting.hpp"

#include "render/environment_map.hpp"
#include "render/software/brdf.hpp"
#include "render/software/shadow_lookup.hpp"
#include "render/software/texture_cache.hpp"

namespace fwgl::software {
namespace {

/// See shaders/environment.glsl.
float environmentLevel(float roughness) {
    const float footprint = std::max(roughness - 0.0525F, 1e-4F) * 1024 / std::numbers::pi_v<float>;
    return std::min(5 * std::pow(roughness, 2 / 3.0F), std::log2(footprint));
}

/// The BRDF times pi N.L, before the light's colours and the diffuse albedo.
ReflectedLight evaluateBrdf(const MaterialRow& material, const vec3& n, const vec3& l, const vec3& v) {
    const ShadingModel model = modelOf(material);
    const vec3 h = glm::normalize(l + v);
    const float nDotL = glm::dot(n, l);
    const float specularCos = model == ShadingModel::blinn ? glm::dot(n, h) : glm::dot(glm::reflect(-l, n), v);
    const float highlight = std::pow(std::max(specularCos, 1e-20F), material.shininess);
    if (model != ShadingModel::toon) return {vec3(nDotL), vec3(highlight)};
    const auto steps = static_cast<float>(static_cast<uint32_t>(material.flags) >> 6);
    return {vec3(std::ceil(std::min(nDotL, 1.0F) * steps) / steps), vec3(highlight >= 0.5F ? 1 : 0)};
}

/// Sobotka's AgX, as shaders/tone-mapping.glsl has it.
struct Agx {
    mat3 inset{0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323};
    mat3 outset{1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519};
    mat3 fromRec2020{1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187};

    static vec3 sigmoid(const vec3& x) {
        vec3 sum(0);
        for (const float term : {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F}) sum = (sum * x) + term;
        return sum;
    }
    [[nodiscard]] vec3 apply(const vec3& light) const {
        const vec3 x = glm::clamp((glm::log2(glm::max(inset * light, 1e-9F)) + 12.47393F) / 16.5F, 0.0F, 1.0F);
        return glm::max(fromRec2020 * glm::pow(glm::max(outset * sigmoid(x), 0.0F), vec3(2.2F)), 0.0F);
    }
    /// The sigmoid has no inverse in closed form, so this is a bisection.
    [[nodiscard]] vec3 invert(const vec3& color) const {
        const vec3 y =
            glm::inverse(outset) * glm::pow(glm::max(glm::inverse(fromRec2020) * color, 1e-9F), vec3(1 / 2.2F));
        vec3 x(0.5F);
        for (int divisor = 4; divisor <= 2048; divisor *= 2)
            x += glm::sign(y - sigmoid(x)) / static_cast<float>(divisor);
        return glm::max(glm::inverse(inset) * glm::exp2((x * 16.5F) - 12.47393F), 0.0F);
    }
};

/// Khronos's PBR Neutral.
vec3 toneMapNeutral(vec3 light) {
    const float least = std::min({light.r, light.g, light.b});
    light -= least < 0.08F ? least - (6.25F * least * least) : 0.04F;
    const float peak = std::max({light.r, light.g, light.b});
    if (peak < 0.76F) return light;
    const float newPeak = 1 - (0.0576F / (peak - 0.52F));
    return glm::mix(vec3(newPeak), light * newPeak / peak, 1 / ((0.15F * (peak - newPeak)) + 1));
}

/// White would need infinite light, so the result stops a little above 1.
vec3 inverseToneCurve(ToneMapping curve, vec3 c) {
    if (curve == ToneMapping::neutral) {
        const float peak = std::max({c.r, c.g, c.b});
        if (peak > 0.76F) c *= (0.52F + (0.0576F / (1 - std::min(peak, 0.94F)))) / peak;
        const float least = std::min({c.r, c.g, c.b});
        return c + (least < 0.04F ? (0.4F * std::sqrt(std::max(least, 0.0F))) - least : 0.04F);
    }
    if (curve == ToneMapping::filmic) {
        c = glm::min(c, 0.88F);
        const vec3 a = 2.51F - (2.43F * c);
        const vec3 b = 0.03F - (0.59F * c);
        return (glm::sqrt((b * b) + (0.56F * a * c)) - b) / (2.0F * a);
    }
    if (curve == ToneMapping::agx) return Agx().invert(glm::min(c, 0.84F));
    return curve == ToneMapping::reinhard ? c / (1.0F - glm::min(c, 0.6F)) : c;
}

} // namespace

Lighting::Lighting(const Assets& assets, const Frame& frame, std::span<const Framebuffer> shadowMaps)
    : frame_(&frame), environment_(frame.environment ? assets.images[frame.environment].environment.get() : nullptr),
      shadowMaps_(shadowMaps) {}

vec3 Lighting::viewDirection(const vec3& position) const {
    return frame_->constants.perspective > 0 ? glm::normalize(-position) : vec3(0, 0, 1);
}

std::optional<IncidentLight> Lighting::incidentLight(uint32_t index, const ShadingPoint& point) const {
    const LightRow& light = frame_->lights[index];
    const bool isPositional = light.inverseRange >= 0;
    vec3 l = isPositional ? light.position - point.position : light.position;
    const float d = glm::length(l);
    if (d * light.inverseRange >= 1 || light.inverseRange == LightRow::hemisphere) return std::nullopt;
    l /= std::max(d, 1e-20F);
    // A clear coat does not follow the normal map.
    if (!(std::max(glm::dot(point.normal, l), glm::dot(point.geometryNormal, l)) > 1e-5F)) return std::nullopt;
    const float relativeSquared = squared(d * light.inverseRange);
    const float window = (1 - relativeSquared) * (light.linear < 0 ? 1 + relativeSquared : 1 - relativeSquared);
    const float cone = std::clamp(glm::dot(light.cone, vec4(l, 1)), 0.0F, 1.0F);
    float attenuation =
        isPositional ? window * squared(cone) / (1 + (d * (std::abs(light.linear) + (d * light.quadratic)))) : 1;
    if (point.receivesShadow && attenuation > 0 && !shadowMaps_.empty() && index < frame_->shadowRows.size())
        attenuation *= shadowFactor(*frame_, index, shadowMaps_, point.position, point.geometryNormal);
    return IncidentLight{l, attenuation * light.diffuse, attenuation * light.specular};
}

vec3 Lighting::hemisphereLight(const vec3& normal) const {
    vec3 sum(0);
    for (uint32_t i = 0; frame_->hasAmbientLight && i < frame_->constants.unclustered; ++i) {
        if (const LightRow& light = frame_->lights[i]; light.inverseRange == LightRow::hemisphere)
            sum += glm::mix(light.specular, light.diffuse, (glm::dot(normal, light.position) + 1) / 2);
    }
    return sum;
}

ReflectedLight Lighting::directLighting(const MaterialRow& material, const ShadingPoint& point) const {
    ReflectedLight sum{.hemisphere = hemisphereLight(point.normal)};
    const vec3 v = viewDirection(point.position);
    for (uint32_t i = 0; i < frame_->constants.lightCount; ++i) {
        const std::optional light = incidentLight(i, point);
        if (!light || !(glm::dot(point.normal, light->direction) > 1e-5F)) continue;
        const ReflectedLight brdf = evaluateBrdf(material, point.normal, light->direction, v);
        sum.diffuse += brdf.diffuse * light->diffuse;
        sum.specular += brdf.specular * light->specular;
    }
    return sum;
}

vec3 Lighting::irradiance(const vec3& normal) const {
    if (!environment_) return vec3(0);
    const FrameUniforms& constants = frame_->constants;
    const std::array<float, 9> harmonics = shBasis(mat3(constants.toSky) * normal);
    vec3 sum(0);
    for (size_t i = 0; i < harmonics.size(); ++i) sum += vec3(constants.irradiance[i]) * harmonics[i];
    return glm::max(sum, 0.0F) * constants.environment;
}

vec3 Lighting::prefilteredRadiance(const vec3& direction, float roughness) const {
    if (!environment_) return vec3(0);
    const uint32_t mirrorLevels = environment_->mirrorLevels;
    const uint32_t last = mirrorLevels + EnvironmentMap::levelCount - 1;
    const vec2 uv = equirectUv(mat3(frame_->constants.toSky) * direction);
    const float lod = std::max(environmentLevel(roughness) + static_cast<float>(mirrorLevels), 0.0F);
    const uint32_t level = std::min(static_cast<uint32_t>(lod), last - 1);
    const auto at = [&](uint32_t n) {
        return sampleRadiance(environment_->levels[n], EnvironmentMap::width << mirrorLevels >> n, uv);
    };
    return glm::mix(at(level), at(level + 1), lod - static_cast<float>(level)) * frame_->constants.environment;
}

vec3 Lighting::shadeClassic(const MaterialRow& material, const ReflectedLight& light, const vec3& normal,
                            float ao) const {
    const FrameUniforms& constants = frame_->constants;
    const vec3 ambient = constants.ambient + toSrgb(irradiance(normal));
    return material.emissive + (material.ambient * ambient * ao) +
           (material.diffuse * (light.diffuse + (light.hemisphere * ao))) + (material.specular * light.specular);
}

float Lighting::shadowCoverage(ShadingPoint point) const {
    if (!point.receivesShadow) return 0;
    vec2 sum(0);
    for (uint32_t i = 0; !shadowMaps_.empty() && i < frame_->shadowRows.size(); ++i) {
        point.receivesShadow = false;
        const std::optional light = incidentLight(i, point);
        if (!light) continue;
        const float irradiance =
            glm::dot(light->diffuse, vec3(1)) * std::max(glm::dot(point.normal, light->direction), 0.0F);
        sum += vec2(1 - shadowFactor(*frame_, i, shadowMaps_, point.position, point.geometryNormal), 1) * irradiance;
    }
    return sum.x / std::max(sum.y, 1e-6F);
}

vec3 Lighting::toneCurve(vec3 light) const {
    const auto curve = static_cast<ToneMapping>(frame_->constants.toneMapping);
    if (curve == ToneMapping::neutral) light = toneMapNeutral(light);
    if (curve == ToneMapping::filmic)
        light = light * ((2.51F * light) + 0.03F) / ((light * ((2.43F * light) + 0.59F)) + 0.14F);
    if (curve == ToneMapping::reinhard) light /= 1.0F + light;
    if (curve == ToneMapping::agx) light = Agx().apply(light);
    return glm::min(light, 1.0F);
}

vec3 Lighting::toneMap(const vec3& light) const { return toSrgb(toneCurve(light * frame_->constants.exposure)); }

vec3 Lighting::radianceOf(const vec3& color, const vec3& exposed) const {
    const auto curve = static_cast<ToneMapping>(frame_->constants.toneMapping);
    return inverseToneCurve(curve, toLinear(color)) + exposed - inverseToneCurve(curve, toneCurve(exposed));
}

float Lighting::fogFactor(const vec3& position) const {
    const FrameUniforms& constants = frame_->constants;
    const auto fog = static_cast<Fog>(constants.fog);
    if (fog == Fog::none) return 0;
    const float d = constants.perspective > 0 ? glm::length(position) : -position.z;
    const float factor = fog == Fog::linear
                             ? (d - constants.fogNear) / std::max(constants.fogFar - constants.fogNear, 1e-6F)
                             : 1 - std::exp(-d * constants.fogDensity);
    return std::clamp(factor, 0.0F, 1.0F);
}

vec3 Lighting::applyFog(const vec3& color, float alpha, const vec3& position) const {
    return glm::mix(color, frame_->constants.fogColor * alpha, fogFactor(position));
}

} // namespace fwgl::software
