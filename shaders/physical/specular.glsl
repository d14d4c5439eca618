// KHR_materials_specular. The parameters are `specularColor` and `specularIntensity`.
void applySpecular_(inout Surface_ s, vec4 parameters) {
    dielectricF90_ = parameters.a * specularIntensityMap_().texel.a;
    dielectricF0_ = min(dielectricF0_ * parameters.rgb * specularColorMap_().texel.rgb, 1.0) * dielectricF90_;
}
