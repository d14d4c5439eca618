// Sampling a material's maps, for the chunks in features/. Each map has two uniforms: the rows of its UV transform, with
// its UV set and its state (see MapRow in engine/render/pipeline/material_features.hpp) as their w. The features' parameters follow.
uniform vec4 features_[FEATURE_UNIFORMS];

struct Map_ {
    vec4 texel;
    vec2 uv;
    bool isReady;
};

Map_ sampleMap_(sampler2D image, int index, bool isEncoded) {
    vec4 u = features_[index * 2];
    vec4 v = features_[index * 2 + 1];
    vec2 uv = uv_;
#ifdef SECOND_UVS
    if (u.w > 0.0) uv = secondUv_;
#endif
    uv = vec3(uv, 1.0) * mat2x3(u.xyz, v.xyz);
    vec4 texel = unpremultiply_(texture(image, uv));
    if (isEncoded) texel.rgb = toLinear_(texel.rgb);
    return Map_(v.w > 0.0 ? texel : vec4(1.0 + v.w), uv, v.w > 0.0);
}

Map_ missingMap_() {
    return Map_(vec4(1.0), vec2(0.0), false);
}
