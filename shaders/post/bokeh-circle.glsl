// The circle of confusion at half resolution, from depth, INPUT0, as a fraction of the largest: in red for what is behind
// the plane of focus, and in green for what is in front. It is that of the nearest of four pixels.
float depthAt_(ivec2 texel) {
    return eyeDepth_(texelFetch(INPUT0, min(texel, ivec2(frame_.size) - 1), 0).r);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) * 2;
    float depth = min(min(depthAt_(texel), depthAt_(texel + ivec2(1, 0))), min(depthAt_(texel + ivec2(0, 1)), depthAt_(texel + 1)));
    float circle = circleOfConfusion_(depth, focusDistance_(INPUT0)) / PARAMETERS.z;
    fragColor_ = vec4(circle, -circle, 0.0, 1.0);
}
