// Tangent-space normal mapping, with +Y up. The parameter is `normalScale`. A mesh with no tangents gets them from
// screen-space derivatives: Schueler 2006, "Normal Mapping without Precomputed Tangents".
void applyNormalMap_(inout Surface_ s, vec4 parameters) {
#ifdef HAS_NORMAL
    Map_ map = normalMap_();
    vec3 tangentNormal = (map.texel.xyz * 2.0 - 1.0) * vec3(parameters.xx, 1.0);
#ifdef TANGENTS
    vec3 T = eyeTangent_.xyz;
#else
    vec2 dx = dFdx(map.uv);
    vec2 dy = dFdy(map.uv);
    float winding = sign(dx.x * dy.y - dy.x * dx.y);
    vec3 T = (dFdx(s.position) * dy.y - dFdy(s.position) * dx.y) * winding;
    vec3 up = (dFdx(s.position) * dy.x - dFdy(s.position) * dx.x) * winding;
#endif
    // Gram-Schmidt.
    T -= s.N * dot(s.N, T);
    if (!map.isReady || dot(T, T) < 1e-36) return;
    T = normalize(T);
    vec3 B = cross(s.N, T);
#ifdef TANGENTS
    B *= sign(eyeTangent_.w);
#else
    B *= sign(dot(B, up));
#endif
    s.N = normalize(mat3(T, B, s.N) * tangentNormal);
#endif
}
