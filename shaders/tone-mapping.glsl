// From linear light to the display's sRGB. TONE_MAPPING is a ToneMapping.
#ifndef TONE_MAPPING
vec3 toneCurve_(vec3 c) {
    return c;
}
#elif TONE_MAPPING == 1
// Khronos PBR Neutral, from its specification.
vec3 toneCurve_(vec3 c) {
    float least = min(c.r, min(c.g, c.b));
    c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(c.r, max(c.g, c.b));
    if (peak < 0.76) return c;
    float newPeak = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3(newPeak), c * newPeak / peak, 1.0 / (0.15 * (peak - newPeak) + 1.0));
}
#elif TONE_MAPPING == 2
// Narkowicz 2016, "ACES Filmic Tone Mapping Curve".
vec3 toneCurve_(vec3 c) {
    return c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14);
}
#elif TONE_MAPPING == 4
// Sobotka's AgX, in Rec. 2020 as Blender has it, with Wrensch's polynomial for the sigmoid ("Minimal AgX Implementation").
const mat3 agxInset_ = mat3(0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323);
const mat3 agxOutset_ = mat3(1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519);
const mat3 fromRec2020_ = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);

vec3 agxSigmoid_(vec3 x) {
    return (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
}

vec3 toneCurve_(vec3 c) {
    c = agxSigmoid_(clamp((log2(max(agxInset_ * c, 1e-9)) + 12.47393) / 16.5, 0.0, 1.0));
    return max(fromRec2020_ * pow(max(agxOutset_ * c, 1e-9), vec3(2.2)), 0.0);
}
#else
// Reinhard et al. 2002, "Photographic Tone Reproduction for Digital Images".
vec3 toneCurve_(vec3 c) {
    return c / (1.0 + c);
}
#endif

// What was last tone mapped, for the HDR target.
vec3 exposedLight_ = vec3(0.0);

vec3 toneMap_(vec3 light) {
    exposedLight_ = light * frame_.exposure;
    return toSrgb_(min(toneCurve_(exposedLight_), 1.0));
}
