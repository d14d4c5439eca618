// A bilateral box filter, four texels wide, which takes out GTAO's pattern. PARAMETERS has its axis, and an exponent.
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 center = fragColor_ = texelFetch(INPUT0, texel, 0);
    if (center.g == 1.0) return;
    ivec2 axis = ivec2(PARAMETERS.xy);
    ivec2 last = textureSize(INPUT0, 0) - 1;
    vec4 a = texelFetch(INPUT0, max(texel - 2 * axis, 0), 0);
    vec4 b = texelFetch(INPUT0, max(texel - axis, 0), 0);
    vec4 c = texelFetch(INPUT0, min(texel + axis, last), 0);
    vec4 d = texelFetch(INPUT0, min(texel + 2 * axis, last), 0);
    float logDepth = logDepthIn_(center);
    vec4 rises = vec4(logDepthIn_(a), logDepthIn_(b), logDepthIn_(c), logDepthIn_(d)) - logDepth;
    // Neighbours are compared with the surface's own plane, so that a floor at a grazing angle is blurred too.
    float slope = abs(rises.y) < abs(rises.z) ? -rises.y : rises.z;
    float depth = exp2(logDepth);
    float tolerance = 12.0 * TEXEL.y * viewHeightAt_(depth) / depth;
    vec4 weights = vec4(0.5, 1.0, 1.0, 0.5) * clamp(2.0 - 2.0 * abs(rises - slope * vec4(-2.0, -1.0, 1.0, 2.0)) / tolerance, 0.0, 1.0);
    float visible = (center.r + dot(weights, vec4(a.r, b.r, c.r, d.r))) / (1.0 + dot(weights, vec4(1.0)));
    fragColor_.r = pow(max(visible, 1e-4), PARAMETERS.z);
}
