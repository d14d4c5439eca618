// For the classic models, a map that tints and masks highlights.
void applySpecularMap_(inout Surface_ s, vec4 parameters) {
    s.material.specular *= specularColorMap_().texel.rgb;
}
