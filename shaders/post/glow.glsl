// With bloom or depth of field, every shader writes a further target: the light that glows, after exposure. That is what a
// surface emits, or what it reflects beyond white. Unlit colours and the background have none, and so never shift.
layout(location = 2) out vec4 glow_;

// The most that the target holds.
const float glowRange_ = 16.0;
// A highlight can be a thousand times white in one sample, and gone in the next frame. Reflected light therefore glows
// with no more than this, which is what keeps fireflies out.
const float mostReflectedGlow_ = 6.0;

float brightnessOf_(vec3 light) {
    return max(max(light.r, light.g), max(light.b, 1e-6));
}

// The part of some light that is above a threshold, in the same hue.
vec3 excessOf_(vec3 light, float threshold) {
    float brightness = brightnessOf_(light);
    float excess = max(brightness - threshold, 0.0);
    return light * (excess / (1.0 + excess / mostReflectedGlow_) / brightness);
}

// For sRGB, which has no meaning above 1. There it is taken as a colour times a strength.
vec3 lightOf_(vec3 color) {
    float strength = max(brightnessOf_(color), 1.0);
    return toLinear_(color / strength) * strength;
}

// `color` is what goes to the display, before it is clipped.
vec3 surfaceGlow_(vec3 color, vec3 emissive) {
#ifdef GLASS
    // Behind glass, an unlit white has the light that tone mapping would make white.
    vec3 glow = excessOf_(glassRadiance_.rgb, brightnessOf_(inverseToneCurve_(vec3(1.0))));
#elif defined(LIT) && (defined(PBR) || defined(EXPOSURE) || defined(TONE_MAPPING))
    vec3 glow = excessOf_(exposedLight_, 1.0);
#else
    vec3 glow = vec3(0.0);
    if (brightnessOf_(color) > 1.0) glow = excessOf_(lightOf_(color), 1.0);
#endif
#ifndef PBR
    if (emissive != vec3(0.0)) emissive = lightOf_(emissive);
#endif
#ifdef LIT
    emissive *= frame_.exposure;
#endif
    return max(glow, emissive);
}

void writeGlow_(vec4 glow, float opacity) {
    glow_ = vec4(glow.rgb / max(brightnessOf_(glow.rgb), glowRange_), glow.a) * opacity;
}
