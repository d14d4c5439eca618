// The roles of a blended surface that engine/render/transparency/transparency_passes.hpp describes. ROLE is a Role.
#if ROLE == 1
// Only the depths of fully opaque texels are written.
void beginRole_() {}

void finishRole_(float alpha, float additive, float baseAlpha) {
    if (alpha * (1.0 - additive) < 0.998) discard;
}
#else
uniform highp sampler2DArray depthLayers_;

// The eye-space depth of this pixel's nth nearest fragment, or a huge number.
float layerDepth_(float n) {
    uvec4 bytes = uvec4(texelFetch(depthLayers_, ivec3(gl_FragCoord.xy, clamp(n, 0.0, pass_.y - 1.0)), 0) * 255.0 + 0.5);
    return uintBitsToFloat(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

#if ROLE == 2
// Finds layer `pass_.x`. Fragments in one plane share a layer, and so keep the order in which they are drawn.
layout(location = 0) out vec4 peeledDepth_;
bool isPeeledAlready_;

void beginRole_() {
    float depth = -eyePosition_.z;
    float tolerance = 0.1 * fwidth(depth) + 4e-6 * abs(depth);
    isPeeledAlready_ = pass_.x > 0.0 && depth - tolerance <= layerDepth_(pass_.x - 1.0);
}

void finishRole_(float alpha, float additive, float baseAlpha) {
    // What can hardly be seen is not worth a layer.
    if (isPeeledAlready_ || alpha < 0.01) discard;
    uint bits = floatBitsToUint(-eyePosition_.z);
    peeledDepth_ = vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}
#else
// Keeps the fragments of one slab of depth. Pass 0 has those in front of the first layer, which can only be the edges
// of triangles that miss the pixel's centre. Pass n has layer n - 1, and the last pass all that is behind it too.
bool isInSlab_;

void beginRole_() {
    float depth = -eyePosition_.z;
    // About a pixel, so that the two triangles that share a pixel of one surface stay in one slab.
    float slack = fwidth(depth) + 2.0 * (frame_.perspective > 0.0 ? abs(depth) : 1.0) / (frame_.size.y * frame_.projectionScale.y);
    float n = pass_.x;
    vec3 layers = vec3(layerDepth_(n - 2.0), layerDepth_(n - 1.0), layerDepth_(n));
    vec2 ends = layers.xy + min((layers.yz - layers.xy) / 2.0, slack);
    float start = n == 1.0 ? layers.y - slack : ends.x;
    float end = n == 0.0 ? layers.z - slack : ends.y;
    isInSlab_ = (n == 0.0 || depth > start) && (n == pass_.y || !(depth > end));
    // A fragment beside one that is kept must go on for a while, since texture filtering needs it.
    float kept = float(isInSlab_);
    if (kept + fwidth(kept) == 0.0) discard;
}

void finishRole_(float alpha, float additive, float baseAlpha) {
    if (!isInSlab_) discard;
}
#endif
#endif
