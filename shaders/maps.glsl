// Sampling a material's maps, for the chunks in features/. Each map has two uniforms: the rows of its UV transform, with
// its UV set and its state (see MapRow in engine/render/pipeline/material_features.hpp) as their w. The features' parameters follow.
uniform vec4 features_[FEATURE_UNIFORMS];

struct Map_ {
    vec4 texel;
    vec2 uv;
    bool isReady;
};

vec2 mapUv_(int index) {
    vec4 u = features_[index * 2];
    vec2 uv = uv_;
#ifdef SECOND_UVS
    if (u.w > 0.0) uv = secondUv_;
#endif
    return vec3(uv, 1.0) * mat2x3(u.xyz, features_[index * 2 + 1].xyz);
}

Map_ decodeMap_(vec4 texel, vec2 uv, int index, bool isEncoded) {
    float state = features_[index * 2 + 1].w;
    if (state < 2.0) texel = unpremultiply_(texel);
    if (isEncoded) texel.rgb = toLinear_(texel.rgb);
    return Map_(state > 0.0 ? texel : vec4(1.0 + state), uv, state > 0.0);
}

Map_ missingMap_() {
    return Map_(vec4(1.0), vec2(uv_.x, 1.0 - uv_.y), false);
}

// From tangent space to eye space. A mesh with no tangents gets them from screen-space derivatives: Schueler 2006, "Normal
// Mapping without Precomputed Tangents". Where there is no tangent, the first two columns are zero.
mat3 tangentFrame_(vec3 N, vec3 position, vec2 uv) {
#if defined(TANGENTS) && defined(HAS_NORMAL)
    vec3 T = eyeTangent_.xyz;
    vec3 up = cross(N, T) * eyeTangent_.w;
#else
    vec2 dx = dFdx(uv);
    vec2 dy = dFdy(uv);
    float winding = sign(dx.x * dy.y - dy.x * dx.y);
    vec3 T = (dFdx(position) * dy.y - dFdy(position) * dx.y) * winding;
    vec3 up = (dFdx(position) * dy.x - dFdy(position) * dx.x) * winding;
#endif
    // Gram-Schmidt.
    T -= N * dot(N, T);
    T = dot(T, T) < 1e-36 ? vec3(0.0) : normalize(T);
    vec3 B = cross(N, T);
    return mat3(T, B * sign(dot(B, up)), N);
}

vec3 decodeNormal_(vec4 texel, float scale) {
    return (texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0);
}

vec3 mappedNormal_(vec3 N, vec3 position, Map_ map, vec3 tangentNormal) {
    mat3 frame = tangentFrame_(N, position, map.uv);
    return map.isReady && frame[0] != vec3(0.0) ? normalize(frame * tangentNormal) : N;
}
