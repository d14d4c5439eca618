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
