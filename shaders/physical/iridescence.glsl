// KHR_materials_iridescence: interference in a thin film. Belcour and Barla 2017, "A Practical Extension to Microfacet
// Theory for the Modeling of Varying Iridescence". The parameters are `iridescence`, the film's index of refraction, and
// the range of its thickness.
#define IRIDESCENCE

struct Film_ {
    float strength;
    float ior;
    float thickness; // In nanometres.
} film_;

void applyIridescence_(inout Surface_ s, vec4 parameters) {
    float thickness = mix(parameters.z, parameters.w, iridescenceThicknessMap_().texel.g);
    film_ = Film_(thickness > 0.0 ? parameters.x * iridescenceMap_().texel.r : 0.0, parameters.y, thickness);
}

// The Fourier transform of the eye's sensitivity, in linear sRGB, from the paper's fit of Gaussians to the CIE's curves.
vec3 spectralSensitivity_(float pathDifference, vec3 shift) {
    // By a tenth of a millimetre every lobe is 0, and far beyond that the products would overflow.
    float phase = 2.0e-9 * PI_ * min(pathDifference, 1e5);
    vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.747e-14);
    vec4 center = vec4(1.681e6, 1.7953e6, 2.2084e6, 2.2399e6);
    vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    vec4 lobes = height * sqrt(2.0 * PI_ * variance) * cos(center * phase + shift.xyzx) * exp(-phase * phase * variance);
    const mat3 fromXyz = mat3(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556, 1.0572252);
    return fromXyz * (lobes.xyz + vec3(lobes.w, 0.0, 0.0)) / 1.0685e-7;
}

// The reflectance of the film over a base of this F0: Airy's sum, to the second order.
vec3 thinFilmReflectance_(vec3 baseF0, float NdotV) {
    // A film that thins to nothing must vanish.
    float ior = mix(1.0, film_.ior, smoothstep(0.0, 0.03, film_.thickness));
    float cosInside = sqrt(max(1.0 - (1.0 - NdotV * NdotV) / (ior * ior), 0.0));
    float top = (ior - 1.0) / (ior + 1.0);
    float R12 = F_Schlick_(vec3(top * top), NdotV).x;
    vec3 amplitude = sqrt(min(baseF0, 0.9999));
    vec3 baseIor = (1.0 + amplitude) / (1.0 - amplitude);
    vec3 bottom = (baseIor - ior) / (baseIor + ior);
    vec3 R23 = F_Schlick_(bottom * bottom, cosInside);
    vec3 shift = PI_ + PI_ * vec3(lessThan(baseIor, vec3(ior)));
    float pathDifference = 2.0 * ior * film_.thickness * cosInside;

    vec3 R123 = clamp(R12 * R23, 1e-5, 0.9999);
    vec3 Rs = (1.0 - R12) * (1.0 - R12) * R23 / (1.0 - R123);
    vec3 sum = R12 + Rs;
    vec3 weight = Rs - (1.0 - R12);
    for (float order = 1.0; order <= 2.0; ++order) {
        weight *= sqrt(R123);
        sum += 2.0 * weight * spectralSensitivity_(order * pathDifference, order * shift);
    }
    return max(sum, 0.0);
}

// The F0 for which Schlick's formula gives the film's reflectance at this angle.
vec3 iridescentF0_(vec3 F0, float NdotV) {
    float grazing = min(F_Schlick_(vec3(0.0), NdotV).x, 0.9999);
    return mix(F0, clamp((thinFilmReflectance_(F0, NdotV) - grazing) / (1.0 - grazing), 0.0, 1.0), film_.strength);
}
