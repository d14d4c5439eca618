// Puts bloom and depth of field into the picture, INPUT1. VARIANT has a bit for each. INPUT0 is the bloom, INPUT2 the glow
// that it was made from, INPUT3 depth, INPUT4 and INPUT5 the layers of bokeh-gather.glsl, and INPUT6 the circles of confusion.
const float glowRange_ = 16.0;

// Jimenez's interleaved gradient noise. It is under half of a step, so a colour that has not changed keeps its bytes.
float dither_() {
    return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) * (0.9 / 255.0);
}

#if VARIANT >= 2
float depthAt_(vec2 uv) {
    return eyeDepth_(textureLod(INPUT3, uv, 0.0).r);
}

// INPUT4 at full resolution. Behind the plane of focus, sharper texels are left out, or what is in focus would have a halo.
vec4 blurredAt_(vec2 uv, float radius) {
    float spread = min(abs(radius) * 0.07, 0.7);
    float circle = max(radius, 1.0) / PARAMETERS.z;
    if (radius < 0.0 || dot(fourTaps_(INPUT6, uv, spread).rg, vec2(1.0)) > circle * 0.97) return fourTaps_(INPUT4, uv, spread);
    vec2 point = gl_FragCoord.xy / 2.0 - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 corner = floor(point) + vec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(corner), ivec2(0), textureSize(INPUT4, 0) - 1);
        vec2 nearness = 1.0 - abs(point - corner);
        float likeness = min(dot(texelFetch(INPUT6, texel, 0).rg, vec2(1.0)) / circle, 1.0);
        float weight = nearness.x * nearness.y * (likeness * likeness * likeness * likeness + 1e-4);
        sum += texelFetch(INPUT4, texel, 0) * weight;
        total += weight;
    }
    return sum / total;
}

// Returns how much of the sharp picture is left.
float defocus_(inout vec4 color, vec2 uv) {
    // A pixel on an antialiased edge has the depth of either side, and the edge belongs to the nearer.
    float depth = depthAt_(uv - TEXEL);
    for (int i = 1; i < 9; ++i) depth = min(depth, depthAt_(uv + vec2(i % 3 - 1, i / 3 - 1) * TEXEL));
    float radius = circleOfConfusion_(depth, focusDistance_(INPUT3));
    float blurred = smoothstep(0.4, 1.6, abs(radius));
    vec2 halved = gl_FragCoord.xy / 2.0 / vec2(textureSize(INPUT4, 0));
    vec4 foreground = fourTaps_(INPUT5, halved, 0.4);
    if (blurred == 0.0 && foreground.a == 0.0) return 1.0;

    vec4 light = unpremultiply_(color);
    light = vec4(toLinear_(light.rgb), 1.0) * light.a;
    light = mix(light, blurredAt_(halved, radius), blurred);
    light = light * (1.0 - foreground.a) + foreground;
    float peak = peakOf_(light.rgb);
    float alpha = clamp(peak, min(light.a, 1.0), 1.0);
    color = vec4(toSrgb_(light.rgb / max(max(alpha, peak), 1e-4)), 1.0) * alpha;
    return (1.0 - blurred) * (1.0 - foreground.a);
}
#endif

#if VARIANT != 2
// A surface that glows loses as much to its surroundings as it gets from them, so only the difference is added.
void addBloom_(inout vec4 color, vec2 uv, float sharpness) {
    vec3 bloom = textureLod(INPUT0, uv, 0.0).rgb * WEIGHTS.x;
    // Less than this would not show even on black.
    if (peakOf_(bloom) < 0.00005) return;
    vec3 shown = toLinear_(color.rgb);
    vec3 own = min(texelFetch(INPUT2, ivec2(gl_FragCoord.xy), 0).rgb * glowRange_, shown);
    bloom = max(bloom - own * sharpness * PARAMETERS.w, 0.0);
    // Under a tone curve, added light nears white as gradually as all other light does.
    shown = frame_.toneMapping == 0 ? min(shown + bloom, 1.0) : 1.0 - (1.0 - shown) * exp(-bloom);
    color = withAlphaForLight_(vec4(toSrgb_(shown), color.a));
}
#endif

void main() {
    vec2 uv = gl_FragCoord.xy * TEXEL;
    vec4 color = withAlphaForLight_(texelFetch(INPUT1, ivec2(gl_FragCoord.xy), 0));
    float sharpness = 1.0;
#if VARIANT >= 2
    sharpness = defocus_(color, uv);
#endif
#if VARIANT != 2
    addBloom_(color, uv, sharpness);
#endif
    fragColor_ = color + dither_();
}
