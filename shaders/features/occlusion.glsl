// Baked ambient occlusion, in the red channel. The parameter is `occlusionStrength`.
void applyOcclusion_(inout Surface_ s, vec4 parameters) {
    s.ao = mix(1.0, occlusionMap_().texel.r, parameters.x);
}
