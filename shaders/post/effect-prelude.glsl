// Comes before each effect's chunk. engine/render/post/post_plan.cpp says what each is given as INPUT0, INPUT1 and so on.
uniform vec4 features_[2];
#define TEXEL features_[0].xy
#define WEIGHTS features_[0].zw
#define PARAMETERS features_[1]

layout(location = 0) out vec4 fragColor_;

float peakOf_(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

// The mean of four bilinear samples, at the corners of a square that reaches `texels` from `uv`.
vec4 fourTaps_(sampler2D image, vec2 uv, float texels) {
    vec2 d = texels / vec2(textureSize(image, 0));
    return 0.25 * (textureLod(image, uv - d, 0.0) + textureLod(image, uv + d, 0.0)
        + textureLod(image, uv + vec2(d.x, -d.y), 0.0) + textureLod(image, uv + vec2(-d.x, d.y), 0.0));
}

// Premultiplied colour is only defined up to its alpha, so additive light gets as much alpha as it needs.
vec4 withAlphaForLight_(vec4 color) {
    return vec4(color.rgb, max(color.a, peakOf_(color.rgb)));
}

// The radius of a thin lens's circle of confusion in pixels, negative in front of the plane of focus. On that plane its
// diameter is aperture |depth - focus| / depth. PARAMETERS has the aperture, the focus distance and the largest radius.
float circleOfConfusion_(float depth, float focus) {
    float diameter = PARAMETERS.x * (depth - focus) / (frame_.perspective > 0.0 ? depth : focus);
    return clamp(diameter / 2.0 / viewHeightAt_(focus) * frame_.size.y, -PARAMETERS.z, PARAMETERS.z);
}

float focusDistance_(sampler2D depths) {
    return PARAMETERS.y > 0.0 ? PARAMETERS.y : eyeDepth_(textureLod(depths, vec2(0.5), 0.0).r);
}
