// Tangent-space normal mapping, with +Y up. The parameter is `normalScale`.
void applyNormalMap_(inout Surface_ s, vec4 parameters) {
    Map_ map = normalMap_();
    s.N = mappedNormal_(s.N, s.position, map, decodeNormal_(map.texel, parameters.x));
}
