// KHR_materials_volume. The parameters are the absorption coefficients of the Beer-Lambert law, and `thickness`.
void applyVolume_(inout Surface_ s, vec4 parameters) {
    glass_.thickness = parameters.a * thicknessMap_().texel.g * thicknessScale_;
    glass_.absorption = parameters.rgb;
}
