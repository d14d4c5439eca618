// KHR_materials_anisotropy. The parameters are `anisotropy`, and the cosine and sine of `anisotropyRotation`.
#define ANISOTROPY

struct Anisotropy_ {
    float strength;
    vec3 T; // The direction in which highlights stretch.
    vec3 B;
} anisotropy_;

void applyAnisotropy_(inout Surface_ s, vec4 parameters) {
    Map_ map = anisotropyMap_();
    vec2 direction = map.isReady ? map.texel.xy * 2.0 - 1.0 : vec2(1.0, 0.0);
    direction = mat2(parameters.yz, -parameters.z, parameters.y) * direction;
    vec3 T = tangentFrame_(frontNormal_(s), s.position, map.uv) * vec3(direction, 0.0);
    vec3 B = cross(s.N, T);
    // A mesh with no texture coordinates has no direction.
    bool hasDirection = dot(B, B) > 1e-12;
    B = normalize(hasDirection ? B : cross(s.N, s.N.yzx * vec3(1.0, -1.0, 1.0) + 0.1));
    anisotropy_ = Anisotropy_(hasDirection ? parameters.x * map.texel.b : 0.0, cross(B, s.N), B);
}

// D V for anisotropic GGX: Burley 2012, "Physically-Based Shading at Disney", and Heitz 2014.
float anisotropicLobe_(vec3 N, vec3 L, vec3 V, float alpha) {
    vec3 alphas = vec3(mix(alpha, 1.0, anisotropy_.strength * anisotropy_.strength), alpha, 1.0);
    mat3 frame = mat3(anisotropy_.T, anisotropy_.B, N);
    vec3 l = L * frame;
    vec3 v = V * frame;
    v.z = max(v.z, 1e-4);
    vec3 h = normalize(l + v) / alphas;
    float D = 1.0 / (PI_ * alphas.x * alphas.y * dot(h, h) * dot(h, h));
    return D * min(0.5 / (l.z * length(v * alphas) + v.z * length(l * alphas)), 1.0);
}

// The normal to reflect the environment about. McAuley 2015, "Rendering the World of Far Cry 4".
vec3 bentNormal_(vec3 N, vec3 V, float roughness) {
    float unbent = 1.0 - anisotropy_.strength * (1.0 - roughness);
    vec3 towardEye = cross(cross(anisotropy_.B, V), anisotropy_.B);
    return normalize(mix(towardEye / max(length(towardEye), 1e-6), N, unbent * unbent * unbent * unbent));
}
