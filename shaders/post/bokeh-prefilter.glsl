// Halves the picture, INPUT1, into premultiplied linear light. Where the glow, INPUT0, is above white, the colour is
// brightened to match, so that a highlight spreads into a bright disc.
vec4 lightAt_(ivec2 texel) {
    texel = min(texel, ivec2(frame_.size) - 1);
    vec4 color = unpremultiply_(withAlphaForLight_(texelFetch(INPUT1, texel, 0)));
    float boost = max(peakOf_(texelFetch(INPUT0, texel, 0).rgb) * WEIGHTS.x, 1.0);
    // A pixel that a light only partly covers may have the depth of what is behind it, and must not spread as that does.
    boost = mix(1.0, boost, smoothstep(0.6, 0.85, peakOf_(color.rgb) * color.a));
    return vec4(toLinear_(color.rgb) * boost, 1.0) * color.a;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) * 2;
    fragColor_ = 0.25 * (lightAt_(texel) + lightAt_(texel + ivec2(1, 0)) + lightAt_(texel + ivec2(0, 1)) + lightAt_(texel + 1));
}
