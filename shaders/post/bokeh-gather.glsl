// Depth of field by scattering as gathering: each sample spreads its light evenly over its own circle of confusion. See
// Jimenez 2014, "Next Generation Post Processing in Call of Duty: Advanced Warfare". INPUT0 is light, INPUT1 the circles and
// INPUT2 the foreground's reach. VARIANT 0 blurs each texel by its own circle, and VARIANT 1 finds the foreground that
// spills over it, with that layer's coverage as its alpha.
const float mostTaps_ = 80.0;

// Signed, in texels.
float circleAt_(vec2 uv) {
    vec2 circles = texelFetch(INPUT1, ivec2(clamp(uv / TEXEL, vec2(0.0), 1.0 / TEXEL - 0.5)), 0).rg;
    return (circles.r - circles.g) * PARAMETERS.z / 2.0;
}

// Light above white only counts once it is well blurred. Until then, its edges would show the half resolution.
vec4 lightAt_(vec2 uv, float circle) {
    vec4 light = textureLod(INPUT0, uv, 0.0);
    return vec4(light.rgb / mix(max(peakOf_(light.rgb), 1.0), 1.0, smoothstep(1.5, 3.5, abs(circle))), light.a);
}

void main() {
    vec2 uv = gl_FragCoord.xy * TEXEL;
    float own = circleAt_(uv);
#if VARIANT == 0
    float radius = abs(own);
    fragColor_ = lightAt_(uv, own);
    if (radius < 0.4) return;
#else
    float radius = texelFetch(INPUT2, ivec2(gl_FragCoord.xy) / 8, 0).g * PARAMETERS.z / 2.0;
    fragColor_ = vec4(0.0);
    if (radius < max(-own, 0.0) * 1.2 + 0.75) return;
#endif
    float taps = min(ceil(radius * radius * 2.0) + 6.0, mostTaps_);
    vec2 direction = frame_.refinement.xy;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    // A Vogel disk.
    for (float i = 0.0; i < taps; ++i) {
        float away = radius * sqrt((i + fract(frame_.refinement.z * 4.0 + 0.5)) / taps);
        vec2 point = uv + direction * away * TEXEL;
        direction *= mat2(-0.7373689, -0.6754903, 0.6754903, -0.7373689);
        float circle = circleAt_(point);
#if VARIANT == 0
        // What is behind a surface cannot spread further over it than its own edge does.
        float spread = circle > own ? radius : abs(circle);
        float weight = clamp(spread - away + 1.0, 0.0, 1.0) * smoothstep(0.4, 1.0, spread / min(radius, 1.5));
        weight *= clamp(radius * radius / max(spread * spread, 1e-3), 1.0, 3.0);
#else
        float isInFront = clamp(min(own, 0.0) * 1.2 - circle - 0.75, 0.0, 1.0);
        float weight = isInFront * clamp(0.5 - circle - away, 0.0, 1.0) * radius * radius / max(circle * circle, 1.0);
#endif
        // Filtering would bring in light from across an edge, which has another circle.
        vec2 filtered = textureLod(INPUT1, point, 0.0).rg;
        bool isOnEdge = abs((filtered.r - filtered.g) * PARAMETERS.z / 2.0 - circle) > 0.05 * abs(circle);
        sum += lightAt_(isOnEdge ? (floor(point / TEXEL) + 0.5) * TEXEL : point, min(abs(circle), radius)) * weight;
        total += weight;
    }
#if VARIANT == 0
    fragColor_ = (sum + fragColor_ * 1e-3) / (total + 1e-3);
#else
    fragColor_ = sum / max(total, taps);
#endif
}
