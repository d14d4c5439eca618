// As in glTF: metalness is in the blue channel, and roughness in the green.
void applyMetallicRoughness_(inout Surface_ s, vec4 parameters) {
    vec4 texel = metallicRoughnessMap_().texel;
    s.material.metallic *= texel.b;
    s.material.roughness *= texel.g;
}
