// KHR_materials_pbrSpecularGlossiness: a non-metal whose reflectance is given. The parameters are that and `glossiness`.
void applySpecularGlossiness_(inout Surface_ s, vec4 parameters) {
    dielectricF0_ = min(parameters.rgb * specularColorMap_().texel.rgb, 1.0);
    s.material.metallic = 0.0;
    s.material.roughness = 1.0 - parameters.a * glossinessMap_().texel.a;
}
