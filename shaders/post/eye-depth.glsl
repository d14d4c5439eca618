// The distance along the line of sight, for a value of the depth buffer under any ClipConvention.
float eyeDepth_(float windowDepth) {
    float z = frame_.nearPlane == vec2(1.0) ? windowDepth * 2.0 - 1.0 : windowDepth;
    return (z * frame_.projection[3].w - frame_.projection[3].z) / (z * frame_.projection[2].w - frame_.projection[2].z);
}

// The height of the view at a depth, in world units.
float viewHeightAt_(float depth) {
    return 2.0 / frame_.projectionScale.y * (frame_.perspective > 0.0 ? depth : 1.0);
}

// The occlusion images have the fraction of the sky that is visible in red, and log2 of the depth in the other 24 bits.
vec3 packLogDepth_(float logDepth) {
    uint bits = uint(clamp(logDepth / 64.0 + 0.5, 0.0, 0.9999) * 16777216.0);
    return vec3(uvec3(bits >> 16, bits >> 8, bits) & 255u) / 255.0;
}

float logDepthIn_(vec4 texel) {
    return dot(texel.gba, 255.0 * 64.0 / vec3(256.0, 65536.0, 16777216.0)) - 32.0;
}
