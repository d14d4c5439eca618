void applyEmissiveMap_(inout Surface_ s, vec4 parameters) {
    s.material.emissive *= emissiveMap_().texel.rgb;
}
