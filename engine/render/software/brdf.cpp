#include "render/software/brdf.hpp"

namespace fwgl::software {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

vec4 viewTermsOf(float nDotV) {
    const float x = 1 - nDotV;
    return {1, x, squared(x), squared(squared(x))};
}

/// The Fourier transform of the eye's sensitivity, in linear sRGB.
vec3 spectralSensitivity(float pathDifference, const vec3& shift) {
    // By a tenth of a millimetre every lobe is 0, and far beyond that the products would overflow.
    const float phase = 2e-9F * pi * std::min(pathDifference, 1e5F);
    const vec4 height(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.747e-14);
    const vec4 center(1.681e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variance(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    vec4 lobes = height * glm::sqrt(2 * pi * variance) * glm::exp(-phase * phase * variance);
    for (int i = 0; i < 4; ++i)
        lobes[i] *= static_cast<float>(sinCosDegrees(((center[i] * phase) + shift[i % 3]) / radiansPerDegree).cos);
    const mat3 fromXyz(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556,
                       1.0572252);
    return fromXyz * (vec3(lobes) + vec3(lobes.w, 0, 0)) / 1.0685e-7F;
}

} // namespace

vec3 fresnelSchlick(const vec3& f0, float f90, float vDotH) {
    const float grazing = std::max(1 - vDotH, 0.0F);
    return glm::mix(f0, vec3(f90), grazing * squared(squared(grazing)));
}

float ggxLobe(float nDotL, float nDotV, float nDotH, float alpha) {
    const float alpha2 = squared(alpha);
    const auto masking = [&](float cos) { return std::sqrt((cos * cos * (1 - alpha2)) + alpha2); };
    nDotV = std::max(nDotV, 1e-4F);
    const float visibility = 0.5F / ((nDotL * masking(nDotV)) + (nDotV * masking(nDotL)));
    return visibility * alpha2 / (pi * squared((std::min(squared(nDotH), 1.0F) * (alpha2 - 1)) + 1));
}

float anisotropicLobe(const vec3& l, vec3 v, const vec2& alphas) {
    const vec3 scale(alphas, 1);
    v.z = std::max(v.z, 1e-4F);
    const vec3 h = glm::normalize(l + v) / scale;
    const float visibility = 0.5F / ((l.z * glm::length(v * scale)) + (v.z * glm::length(l * scale)));
    return std::min(visibility, 1.0F) / (pi * alphas.x * alphas.y * squared(glm::dot(h, h)));
}

float sheenLobe(float nDotL, float nDotV, float nDotH, float alpha) {
    const float distribution =
        (2 + (1 / alpha)) * std::pow(std::max(1 - squared(nDotH), 1e-7F), 0.5F / alpha) / (2 * pi);
    return distribution * std::min(0.25F / (nDotL + nDotV - (nDotL * nDotV)), 1.0F);
}

// scripts/fit-environment-brdf.mjs fits the polynomials of these two.

vec2 environmentBrdf(float nDotV, float roughness) {
    const mat4 whiteFit(0.992, 0.992, -3.657, 1.968, -0.025, 0.835, -2.593, 2.113, 0.162, -7.565, 16.808, -9.483,
                        -0.175, 4.229, -6.583, 2.835);
    const mat4 blackFit(-0.004, 0.159, -0.362, 0.21, 0.09, -2.959, 6.655, -3.838, -0.347, 9.935, -21.659, 12.231, 1.224,
                        -16.182, 31.058, -16.23);
    const vec4 viewTerms = viewTermsOf(nDotV);
    const vec4 roughnessTerms(1, squared(roughness) * vec3(1, roughness, squared(roughness)));
    return {std::max(glm::dot(roughnessTerms, blackFit * viewTerms), 0.0F),
            std::min(glm::dot(roughnessTerms, whiteFit * viewTerms), 1.0F)};
}

float sheenAlbedo(float nDotV, float roughness) {
    const mat4 fit(-0.035, -0.056, 1.404, -0.954, 0.097, 1.58, -1.132, -0.291, -1.884, 13.889, -27.783, 16.101, 3.703,
                   -19.164, 32.124, -16.852);
    const vec4 roughnessTerms(1, roughness * vec3(1, roughness, squared(roughness)));
    return squared(std::clamp(glm::dot(roughnessTerms, fit * viewTermsOf(nDotV)), 0.0F, 1.0F));
}

vec3 thinFilmF0(const vec3& baseF0, float nDotV, float filmIor, float nanometres) {
    const float ior = glm::mix(1.0F, filmIor, glm::smoothstep(0.0F, 0.03F, nanometres));
    const float cosInside = std::sqrt(std::max(1 - ((1 - squared(nDotV)) / squared(ior)), 0.0F));
    const float r12 = fresnelSchlick(vec3(squared((ior - 1) / (ior + 1))), 1, nDotV).x;
    const vec3 amplitude = glm::sqrt(glm::min(baseF0, 0.9999F));
    const vec3 baseIor = (1.0F + amplitude) / (1.0F - amplitude);
    const vec3 bottom = (baseIor - ior) / (baseIor + ior);
    const vec3 r23 = fresnelSchlick(bottom * bottom, 1, cosInside);
    const vec3 shift = pi + (pi * vec3(glm::lessThan(baseIor, vec3(ior))));

    const vec3 r123 = glm::clamp(r12 * r23, 1e-5F, 0.9999F);
    const vec3 rs = squared(1 - r12) * r23 / (1.0F - r123);
    vec3 sum = r12 + rs;
    vec3 weight = rs - (1 - r12);
    for (const float order : {1.0F, 2.0F}) {
        weight *= glm::sqrt(r123);
        sum += 2.0F * weight * spectralSensitivity(order * 2 * ior * nanometres * cosInside, order * shift);
    }
    const float grazing = std::min(fresnelSchlick(vec3(0), 1, nDotV).x, 0.9999F);
    return glm::clamp((sum - grazing) / (1 - grazing), 0.0F, 1.0F);
}

} // namespace fwgl::software
