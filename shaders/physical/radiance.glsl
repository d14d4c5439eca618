// With glass in view, every shader writes a second, HDR target, from which glass takes what is behind it. It holds linear
// light after exposure, premultiplied, and its alpha is 0 where the background shows.
layout(location = 1) out vec4 radiance_;

#ifdef GLASS
vec4 glassRadiance_;
float seeThrough_; // How much of the page shows.
#endif

// The light that gives this colour on the display, for surfaces that are not tone mapped. White would need infinite
// light, which no tinted glass could dim, so the result stops a little above 1.
vec3 inverseToneCurve_(vec3 c) {
#ifndef TONE_MAPPING
    return c;
#elif TONE_MAPPING == 1
    float peak = max(c.r, max(c.g, c.b));
    if (peak > 0.76) c *= (0.52 + 0.0576 / (1.0 - min(peak, 0.94))) / peak;
    float least = min(c.r, min(c.g, c.b));
    return c + (least < 0.04 ? 0.4 * sqrt(max(least, 0.0)) - least : 0.04);
#elif TONE_MAPPING == 2
    c = min(c, 0.88);
    vec3 a = 2.51 - 2.43 * c;
    vec3 b = 0.03 - 0.59 * c;
    return (sqrt(b * b + 0.56 * a * c) - b) / (2.0 * a);
#elif TONE_MAPPING == 4
    c = inverse(agxOutset_) * pow(max(inverse(fromRec2020_) * min(c, 0.84), 1e-9), vec3(1.0 / 2.2));
    // The sigmoid has no inverse in closed form, so this is a bisection.
    vec3 x = vec3(0.5);
    for (float stride = 0.25; stride > 0.0004; stride /= 2.0) x += stride * sign(c - agxSigmoid_(x));
    return max(inverse(agxInset_) * exp2(x * 16.5 - 12.47393), 0.0);
#else
    return c / (1.0 - min(c, 0.6));
#endif
}

// `color` is what goes to the display, before `opacity` multiplies it.
void writeRadiance_(vec4 color, float opacity) {
#ifdef GLASS
    vec4 light = glassRadiance_;
#else
    vec3 clipped = exposedLight_ - inverseToneCurve_(min(toneCurve_(exposedLight_), 1.0));
    vec4 light = vec4(inverseToneCurve_(toLinear_(color.rgb)) + clipped, color.a);
#endif
    // The limit keeps one bright sample from flashing in a blurred level.
    radiance_ = clamp(light, 0.0, 64.0) * opacity;
}
