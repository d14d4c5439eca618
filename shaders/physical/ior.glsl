// KHR_materials_ior. The parameter is the index of refraction.
void applyIor_(inout Surface_ s, vec4 parameters) {
    ior_ = parameters.x;
    float amplitude = (ior_ - 1.0) / (ior_ + 1.0);
    dielectricF0_ = vec3(amplitude * amplitude);
}
