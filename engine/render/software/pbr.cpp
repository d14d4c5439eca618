#include "render/software/pbr.hpp"

#include "render/software/brdf.hpp"

namespace fwgl::software {
namespace {

/// What each layer reflects of the lights, before its own colour.
struct DirectLight {
    vec3 diffuse{0};
    vec3 specular{0};
    vec3 sheen{0};
    vec3 clearcoat{0};
};

/// A tinted reflection takes its strongest channel from the base of a non-metal, which keeps the base's own hue.
vec3 unreflected(const vec3& dielectric, const vec3& metal, float metallic) {
    return 1.0F - glm::mix(vec3(largestOf(dielectric)), metal, metallic);
}

void addLight(const PbrSurface& s, const vec3& metalF0, const vec3& v, const IncidentLight& light, DirectLight& sum) {
    const vec3& n = s.point.normal;
    const vec3& l = light.direction;
    const vec3 h = glm::normalize(l + v);
    const float vDotH = glm::dot(v, h);
    // A light's colours are its irradiance divided by pi.
    const vec3 irradiance = light.specular * std::numbers::pi_v<float>;
    if (const vec3& coat = s.clearcoatNormal; s.clearcoat > 0 && glm::dot(coat, l) > 0) {
        sum.clearcoat +=
            irradiance * fresnelSchlick(vec3(0.04F), 1, vDotH) * glm::dot(coat, l) *
            ggxLobe(glm::dot(coat, l), glm::dot(coat, v), glm::dot(coat, h), squared(s.clearcoatRoughness));
    }
    const float nDotL = glm::dot(n, l);
    if (!(nDotL > 1e-5F)) return;
    const float nDotV = std::max(glm::dot(n, v), 1e-4F);
    const float alpha = squared(s.roughness);
    const mat3 frame(glm::cross(s.bitangent, n), s.bitangent, n);
    const float lobe =
        s.anisotropy > 0 ? anisotropicLobe(l * frame, v * frame, {glm::mix(alpha, 1.0F, squared(s.anisotropy)), alpha})
                         : ggxLobe(nDotL, nDotV, glm::dot(n, h), alpha);
    const vec3 dielectricF = fresnelSchlick(s.dielectricF0, s.dielectricF90, vDotH);
    const vec3 metalF = fresnelSchlick(metalF0, 1, vDotH);
    sum.diffuse += light.diffuse * unreflected(dielectricF, metalF, s.metallic) * nDotL;
    sum.specular += irradiance * glm::mix(dielectricF, metalF, s.metallic) * (nDotL * lobe);
    if (s.sheenColor != vec3(0))
        sum.sheen += irradiance * (nDotL * sheenLobe(nDotL, nDotV, glm::dot(n, h), squared(s.sheenRoughness)));
}

/// The normal to reflect the environment about.
vec3 bentNormal(const PbrSurface& s, const vec3& v) {
    if (s.anisotropy <= 0) return s.point.normal;
    const vec3 towardEye = glm::cross(glm::cross(s.bitangent, v), s.bitangent);
    const float unbent = squared(squared(1 - (s.anisotropy * (1 - s.roughness))));
    return glm::normalize(glm::mix(towardEye / std::max(glm::length(towardEye), 1e-6F), s.point.normal, unbent));
}

/// A metal in the specular-glossiness workflow has its colour in F0, over a black base.
vec3 unlitColor(const PbrSurface& s) {
    const float likeMetal = glm::smoothstep(0.2F, 0.5F, largestOf(s.dielectricF0));
    return glm::mix(s.baseColor, s.dielectricF0, likeMetal * (1 - s.metallic));
}

} // namespace

PbrLight shadePbr(const Lighting& lighting, PbrSurface s) {
    const vec3 base = s.baseColor * (1 - s.metallic);
    if (lighting.frame().constants.isLit == 0)
        return {s.emissive + (unlitColor(s) * (1 - (s.transmission * (1 - s.metallic)))), base * s.transmission};
    const vec3& n = s.point.normal;
    const vec3 v = lighting.viewDirection(s.point.position);
    const float nDotV = std::clamp(glm::dot(n, v), 0.0F, 1.0F);
    for (float* roughness : {&s.roughness, &s.clearcoatRoughness})
        *roughness = std::min(1.0F, std::max(0.0525F, *roughness) + s.point.normalVariation);
    vec3 metalF0 = s.baseColor;
    if (s.iridescence > 0 && s.filmThickness > 0) {
        for (vec3* f0 : {&s.dielectricF0, &metalF0})
            *f0 = glm::mix(*f0, thinFilmF0(*f0, nDotV, s.filmIor, s.filmThickness), s.iridescence);
        s.dielectricF90 = glm::mix(s.dielectricF90, 1.0F, s.iridescence);
    }
    DirectLight direct;
    for (uint32_t i = 0; i < lighting.frame().constants.lightCount; ++i) {
        if (const std::optional light = lighting.incidentLight(i, s.point)) addLight(s, metalF0, v, *light, direct);
    }

    const vec3 ambient = toLinear(lighting.frame().constants.ambient) + lighting.hemisphereLight(n);
    const vec3 irradiance = (ambient + lighting.irradiance(n)) * s.ao;
    const auto radiance = [&](const vec3& normal, float roughness) {
        const vec3 peak = glm::mix(glm::reflect(-v, normal), normal, squared(squared(roughness)));
        return (ambient + lighting.prefilteredRadiance(peak, roughness)) * s.ao;
    };
    const vec2 brdf = environmentBrdf(nDotV, s.roughness);
    const vec3 f0 = glm::mix(s.dielectricF0, metalF0, s.metallic);
    const float f90 = glm::mix(s.dielectricF90, 1.0F, s.metallic);
    const vec3 single = (f0 * (brdf.y - brdf.x)) + (f90 * brdf.x);
    const vec3 rescattered = ((f0 * 20.0F) + f90) / 21.0F * (1 - brdf.y);
    const vec3 multiple = single * rescattered / (1.0F - rescattered);
    const vec3 entering = unreflected(single + multiple, single + multiple, s.metallic);
    const vec3 albedo = base * (1 - s.transmission);
    PbrLight light{(albedo * direct.diffuse) + direct.specular + (single * radiance(bentNormal(s, v), s.roughness)) +
                       ((multiple + (albedo * entering)) * irradiance),
                   base * entering * s.transmission};

    const auto addLayer = [&](const vec3& reflected, float below) {
        light = {(light.reflected * below) + reflected, light.transmittance * below};
    };
    if (s.sheenColor != vec3(0)) {
        const float share = sheenAlbedo(nDotV, s.sheenRoughness);
        addLayer(s.sheenColor * (direct.sheen + (irradiance * share)), 1 - (largestOf(s.sheenColor) * share));
    }
    light.reflected += s.emissive;
    if (s.clearcoat > 0) {
        const float coatNDotV = std::clamp(glm::dot(s.clearcoatNormal, v), 0.0F, 1.0F);
        const vec2 coat = environmentBrdf(coatNDotV, s.clearcoatRoughness);
        const vec3 indirect = radiance(s.clearcoatNormal, s.clearcoatRoughness) * glm::mix(coat.x, coat.y, 0.04F);
        addLayer(s.clearcoat * (direct.clearcoat + indirect),
                 1 - (s.clearcoat * fresnelSchlick(vec3(0.04F), 1, coatNDotV).x));
    }
    return light;
}

} // namespace fwgl::software
