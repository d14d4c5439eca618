// A bilateral tent filter, seven texels wide, which takes out GTAO's pattern of four. PARAMETERS has its axis, and the
// strength of the occlusion.

// A few samples find horizons that are too low. This exponent brings a wall's occlusion back to its form factor.
const float horizonCorrection_ = 1.6;

// The visibility and the log of the depth, some texels along the axis.
vec2 tapAt_(int steps) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + steps * ivec2(PARAMETERS.xy);
    vec4 value = texelFetch(INPUT0, clamp(texel, ivec2(0), textureSize(INPUT0, 0) - 1), 0);
    return vec2(value.r, logDepthIn_(value));
}

void main() {
    vec4 center = fragColor_ = texelFetch(INPUT0, ivec2(gl_FragCoord.xy), 0);
    if (center.g == 1.0) return;
    float logDepth = logDepthIn_(center);
    mat2x3 before = transpose(mat3x2(tapAt_(-1), tapAt_(-2), tapAt_(-3)));
    mat2x3 after = transpose(mat3x2(tapAt_(1), tapAt_(2), tapAt_(3)));
    before[1] = logDepth - before[1];
    after[1] -= logDepth;
    // Neighbours are compared with the surface's own plane, so that a floor at a grazing angle is blurred too.
    vec3 plane = (abs(before[1].x) < abs(after[1].x) ? before[1].x : after[1].x) * vec3(1.0, 2.0, 3.0);
    float depth = exp2(logDepth);
    float tolerance = 12.0 * TEXEL.y * viewHeightAt_(depth) / depth + abs(plane.x);
    vec3 tent = vec3(0.75, 0.5, 0.25);
    vec3 beforeWeights = tent * clamp(2.0 - abs(before[1] - plane) / tolerance, 0.0, 1.0);
    vec3 afterWeights = tent * clamp(2.0 - abs(after[1] - plane) / tolerance, 0.0, 1.0);
    float visible = (center.r + dot(beforeWeights, before[0]) + dot(afterWeights, after[0])) / (1.0 + dot(beforeWeights + afterWeights, vec3(1.0)));
    fragColor_.r = PARAMETERS.x > 0.0 ? visible : pow(max(visible, 1e-4), PARAMETERS.z * horizonCorrection_);
}
