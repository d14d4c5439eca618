// An opaque surface reads its ambient occlusion as it is lit, so neither its emission, nor fog, nor anything transparent in
// front of it is darkened. Each side of an antialiased edge finds its own value.
#define OCCLUSION
uniform sampler2D occlusion_;

// Direct light has shadows instead, but they miss small creases, so it takes half of the occlusion.
float directOcclusion_ = 1.0;

// A joint bilateral upsample: Kopf et al. 2007.
float upsampleOcclusion_(vec2 uv, float logDepth, float tolerance) {
    ivec2 size = textureSize(occlusion_, 0);
    vec2 point = uv * vec2(size) - 0.5;
    ivec2 low = max(ivec2(floor(point)), 0);
    ivec2 high = min(ivec2(floor(point)) + 1, size - 1);
    vec4 a = texelFetch(occlusion_, low, 0);
    vec4 b = texelFetch(occlusion_, ivec2(high.x, low.y), 0);
    vec4 c = texelFetch(occlusion_, ivec2(low.x, high.y), 0);
    vec4 d = texelFetch(occlusion_, high, 0);
    vec4 gaps = (vec4(logDepthIn_(a), logDepthIn_(b), logDepthIn_(c), logDepthIn_(d)) - logDepth) / tolerance;
    gaps *= gaps;
    vec2 t = mix(vec2(0.02), vec2(0.98), fract(point));
    vec4 weights = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec2(1.0 - t.y, t.y).xxyy / (1.0 + gaps * gaps);
    // Something too thin to be in any of the texels is left unoccluded.
    return (dot(weights, vec4(a.r, b.r, c.r, d.r)) + 1e-4) / (dot(weights, vec4(1.0)) + 1e-4);
}

float findOcclusion_() {
    float depth = eyeDepth_(gl_FragCoord.z);
    float tolerance = (2.0 * fwidth(depth) + 4.0 * viewHeightAt_(depth) / frame_.size.y) / depth;
    vec2 uv = gl_FragCoord.xy / frame_.size;
    if (textureLod(occlusion_, uv, 0.0).r > 0.995) return 1.0;
    float visible = upsampleOcclusion_(uv, log2(depth), tolerance);
#ifndef PBR
    // The classic models work on sRGB values. This is close to its curve, and a little stronger.
    visible = sqrt(visible);
#endif
    directOcclusion_ = 0.5 + 0.5 * visible;
    return visible;
}
