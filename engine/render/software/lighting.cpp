#include "render/software/lighting.hpp"

#include "render/environment_map.hpp"
#include "render/software/shadow_lookup.hpp"
#include "render/software/texture_cache.hpp"

namespace fwgl::software {
namespace {

float squared(float number) { return number * number; }

/// The GGX normal distribution (Walter et al. 2007): D_GGX is alpha2 / (pi times this).
float ggxDenominator(float nDotH, float alpha2) { return squared((squared(nDotH) * (alpha2 - 1)) + 1); }

/// V_SmithGGXCorrelated: height-correlated masking and shadowing (Heitz 2014), divided by 4 N.L N.V.
float visibilitySmithGgx(float nDotL, float nDotV, float alpha2) {
    const auto masking = [&](float cos) { return std::sqrt((cos * cos * (1 - alpha2)) + alpha2); };
    return 0.5F / ((nDotL * masking(nDotV)) + (nDotV * masking(nDotL)));
}

/// F_Schlick (Schlick 1994).
vec3 fresnelSchlick(const vec3& f0, float vDotH) {
    const float grazing = std::max(1 - vDotH, 0.0F);
    return glm::mix(f0, vec3(1), grazing * squared(squared(grazing)));
}

/// The BRDF times pi N.L, before the light's colours and the diffuse albedo.
ReflectedLight evaluateBrdf(const MaterialRow& material, const vec3& n, const vec3& l, const vec3& v) {
    const ShadingModel model = modelOf(material);
    const vec3 h = glm::normalize(l + v);
    const float nDotL = glm::dot(n, l);
    if (model == ShadingModel::pbr) {
        const float alpha2 = squared(squared(material.shininess));
        const float visibility = visibilitySmithGgx(nDotL, std::max(glm::dot(n, v), 1e-4F), alpha2);
        const vec3 fresnel = fresnelSchlick(material.specular, glm::dot(v, h));
        return {(1.0F - fresnel) * nDotL,
                fresnel * (nDotL * visibility * alpha2 / ggxDenominator(glm::dot(n, h), alpha2))};
    }
    const float specularCos = model == ShadingModel::blinn ? glm::dot(n, h) : glm::dot(glm::reflect(-l, n), v);
    const float highlight = std::pow(std::max(specularCos, 1e-20F), material.shininess);
    if (model != ShadingModel::toon) return {vec3(nDotL), vec3(highlight)};
    const auto steps = static_cast<float>(static_cast<uint32_t>(material.flags) >> 6);
    return {vec3(std::ceil(std::min(nDotL, 1.0F) * steps) / steps), vec3(highlight >= 0.5F ? 1 : 0)};
}

/// Khronos's PBR Neutral.
vec3 toneMapNeutral(vec3 light) {
    const float least = std::min({light.r, light.g, light.b});
    light -= least < 0.08F ? least - (6.25F * least * least) : 0.04F;
    const float peak = std::max({light.r, light.g, light.b});
    if (peak < 0.76F) return light;
    const float newPeak = 1 - (0.0576F / (peak - 0.52F));
    return glm::mix(vec3(newPeak), light * newPeak / peak, 1 / ((0.15F * (peak - newPeak)) + 1));
}

} // namespace

Lighting::Lighting(const Assets& assets, const Frame& frame, std::span<const Framebuffer> shadowMaps)
    : frame_(&frame), environment_(frame.environment ? assets.images[frame.environment].environment.get() : nullptr),
      shadowMaps_(shadowMaps) {}

vec3 Lighting::viewDirection(const vec3& position) const {
    return frame_->constants.perspective > 0 ? glm::normalize(-position) : vec3(0, 0, 1);
}

ReflectedLight Lighting::directLighting(const MaterialRow& material, const ShadingPoint& point) const {
    ReflectedLight sum;
    const vec3 v = viewDirection(point.position);
    for (uint32_t i = 0; i < frame_->constants.lightCount; ++i) {
        const LightRow& light = frame_->lights[i];
        const bool isPositional = light.inverseRange >= 0;
        vec3 l = isPositional ? light.position - point.position : light.position;
        const float d = glm::length(l);
        if (d * light.inverseRange >= 1) continue;
        l /= std::max(d, 1e-20F);
        const float nDotL = glm::dot(point.normal, l);
        if (light.inverseRange == LightRow::hemisphere) {
            sum.hemisphere += glm::mix(light.specular, light.diffuse, (nDotL + 1) / 2);
            continue;
        }
        if (!(nDotL > 1e-5F)) continue;
        const float relativeSquared = squared(d * light.inverseRange);
        const float window = (1 - relativeSquared) * (light.linear < 0 ? 1 + relativeSquared : 1 - relativeSquared);
        const float cone = std::clamp(glm::dot(light.cone, vec4(l, 1)), 0.0F, 1.0F);
        float attenuation =
            isPositional ? window * squared(cone) / (1 + (d * (std::abs(light.linear) + (d * light.quadratic)))) : 1;
        if (point.receivesShadow && attenuation > 0 && !shadowMaps_.empty() && i < frame_->shadowRows.size())
            attenuation *= shadowFactor(*frame_, i, shadowMaps_, point.position, point.geometryNormal);
        const ReflectedLight brdf = evaluateBrdf(material, point.normal, l, v);
        sum.diffuse += attenuation * brdf.diffuse * light.diffuse;
        sum.specular += attenuation * brdf.specular * light.specular;
    }
    return sum;
}

vec3 Lighting::irradiance(const vec3& normal) const {
    const FrameUniforms& constants = frame_->constants;
    const std::array<float, 9> harmonics = shBasis(mat3(constants.toSky) * normal);
    vec3 sum(0);
    for (size_t i = 0; i < harmonics.size(); ++i) sum += vec3(constants.irradiance[i]) * harmonics[i];
    return glm::max(sum, 0.0F) * constants.environment;
}

vec3 Lighting::prefilteredRadiance(const vec3& direction, float roughness) const {
    constexpr uint32_t last = EnvironmentMap::levelCount - 1;
    const vec2 uv = equirectUv(mat3(frame_->constants.toSky) * direction);
    const float lod = last * std::pow(roughness, 2 / 3.0F);
    const uint32_t level = std::min(static_cast<uint32_t>(lod), last - 1);
    const auto at = [&](uint32_t n) { return sampleRadiance(environment_->levels[n], EnvironmentMap::width >> n, uv); };
    return glm::mix(at(level), at(level + 1), lod - static_cast<float>(level)) * frame_->constants.environment;
}

vec3 Lighting::shadeClassic(const MaterialRow& material, const ReflectedLight& light, const vec3& normal,
                            float ao) const {
    const FrameUniforms& constants = frame_->constants;
    const vec3 ambient = constants.ambient + (environment_ ? toSrgb(irradiance(normal)) : vec3(0));
    const vec3 color = material.emissive + (material.ambient * ambient * ao) +
                       (material.diffuse * (light.diffuse + (light.hemisphere * ao))) +
                       (material.specular * light.specular);
    return constants.exposure != 1 || constants.toneMapping != 0 ? toneMap(toLinear(color)) : color;
}

vec3 Lighting::shadePbr(MaterialRow material, const ShadingPoint& point, float ao) const {
    const float metallic = material.specular.x;
    const float roughness = std::min(1.0F, std::max(0.0525F, material.specular.y) + point.normalVariation);
    const vec3 albedo = material.diffuse * (1 - metallic);
    material.specular = glm::mix(vec3(0.04F), material.diffuse, metallic);
    material.shininess = roughness;
    const ReflectedLight light = directLighting(material, point);

    vec3 diffuseIndirect = toLinear(frame_->constants.ambient) + light.hemisphere;
    vec3 radiance = diffuseIndirect;
    const vec3 v = viewDirection(point.position);
    if (environment_) {
        radiance += prefilteredRadiance(
            glm::mix(glm::reflect(-v, point.normal), point.normal, squared(squared(roughness))), roughness);
        diffuseIndirect += irradiance(point.normal);
    }
    // A polynomial fit of the split-sum environment BRDF, for F0 = 1 and F0 = 0, from scripts/fit-environment-brdf.mjs.
    const mat4 whiteFit(0.992, 0.992, -3.657, 1.968, -0.025, 0.835, -2.593, 2.113, 0.162, -7.565, 16.808, -9.483,
                        -0.175, 4.229, -6.583, 2.835);
    const mat4 blackFit(-0.004, 0.159, -0.362, 0.21, 0.09, -2.959, 6.655, -3.838, -0.347, 9.935, -21.659, 12.231, 1.224,
                        -16.182, 31.058, -16.23);
    const float x = 1 - std::max(glm::dot(point.normal, v), 0.0F);
    const vec4 viewTerms(1, x, squared(x), squared(squared(x)));
    const vec4 roughnessTerms(1, squared(roughness) * vec3(1, roughness, squared(roughness)));
    const float whiteAlbedo = std::min(glm::dot(roughnessTerms, whiteFit * viewTerms), 1.0F);
    const vec3 singleScattering = glm::mix(vec3(std::max(glm::dot(roughnessTerms, blackFit * viewTerms), 0.0F)),
                                           vec3(whiteAlbedo), material.specular);
    const vec3 average = ((material.specular * 20.0F) + 1.0F) / 21.0F * (1 - whiteAlbedo);
    const vec3 multiScattering = singleScattering * average / (1.0F - average);
    const vec3 indirect =
        (singleScattering * radiance) +
        ((multiScattering + (albedo * (1.0F - singleScattering - multiScattering))) * diffuseIndirect);
    return toneMap(material.emissive + (albedo * light.diffuse) + light.specular + (indirect * ao));
}

vec3 Lighting::toneMap(vec3 light) const {
    light *= frame_->constants.exposure;
    const auto curve = static_cast<ToneMapping>(frame_->constants.toneMapping);
    if (curve == ToneMapping::neutral) light = toneMapNeutral(light);
    if (curve == ToneMapping::filmic)
        light = light * ((2.51F * light) + 0.03F) / ((light * ((2.43F * light) + 0.59F)) + 0.14F);
    if (curve == ToneMapping::reinhard) light /= 1.0F + light;
    return toSrgb(glm::min(light, 1.0F));
}

vec3 Lighting::applyFog(const vec3& color, const vec3& position) const {
    const FrameUniforms& constants = frame_->constants;
    const auto fog = static_cast<Fog>(constants.fog);
    if (fog == Fog::none) return color;
    const float d = constants.perspective > 0 ? glm::length(position) : -position.z;
    const float fogFactor = fog == Fog::linear
                                ? (d - constants.fogNear) / std::max(constants.fogFar - constants.fogNear, 1e-6F)
                                : 1 - std::exp(-d * constants.fogDensity);
    return glm::mix(color, constants.fogColor, std::clamp(fogFactor, 0.0F, 1.0F));
}

} // namespace fwgl::software
