// Image-based lighting. engine/render/environment_map.hpp prepares the map. Directions are in eye space.
#ifdef ENVIRONMENT
uniform sampler2D environment_;

// Diffuse irradiance over pi, from nine spherical harmonics. Ramamoorthi and Hanrahan 2001, "An Efficient
// Representation for Irradiance Environment Maps".
vec3 irradiance_(vec3 N) {
    vec3 n = mat3(frame_.toSky) * N;
    vec3 sum = frame_.irradiance[0].rgb + frame_.irradiance[1].rgb * n.y + frame_.irradiance[2].rgb * n.z
        + frame_.irradiance[3].rgb * n.x + frame_.irradiance[4].rgb * (n.x * n.y) + frame_.irradiance[5].rgb * (n.y * n.z)
        + frame_.irradiance[6].rgb * (3.0 * n.z * n.z - 1.0) + frame_.irradiance[7].rgb * (n.x * n.z)
        + frame_.irradiance[8].rgb * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0) * frame_.environment;
}

// Level n of the prefiltered map is for a roughness of (n / 5)^1.5. All that a mirror has above the least roughness is
// its normal's change across the pixel, so it takes the level whose texels match twice that angle.
float environmentLevel_(float roughness) {
    return min(5.0 * pow(roughness, 2.0 / 3.0), log2(max(roughness - 0.0525, 1e-4) * 1024.0 / PI_));
}

// Level 0 is 1,024 texels wide. A map of 2,048 or 4,096 has levels -1 and -2 as well.
vec3 prefilteredRadiance_(vec3 direction, float level) {
    level += float(textureSize(environment_, 0).x >> 11);
    return textureLod(environment_, equirectUv_(mat3(frame_.toSky) * direction), level).rgb * frame_.environment;
}
#endif

#ifdef PBR
// The second factor of the split-sum approximation (Karis 2013, "Real Shading in Unreal Engine 4"): how much of a
// uniform environment GGX reflects, for an F0 of 0 and of 1. scripts/fit-environment-brdf.mjs fits these polynomials.
vec2 environmentBrdf_(float NdotV, float roughness) {
    const mat4 black = mat4(-0.004, 0.159, -0.362, 0.21, 0.09, -2.959, 6.655, -3.838, -0.347, 9.935, -21.659, 12.231, 1.224, -16.182, 31.058, -16.23);
    const mat4 white = mat4(0.992, 0.992, -3.657, 1.968, -0.025, 0.835, -2.593, 2.113, 0.162, -7.565, 16.808, -9.483, -0.175, 4.229, -6.583, 2.835);
    float x = 1.0 - NdotV;
    float alpha = roughness * roughness;
    vec4 viewTerms = vec4(1.0, x, x * x, x * x * x * x);
    vec4 roughnessTerms = vec4(1.0, alpha, alpha * roughness, alpha * alpha);
    return vec2(max(dot(roughnessTerms, black * viewTerms), 0.0), min(dot(roughnessTerms, white * viewTerms), 1.0));
}

// In these two, `ambient` is light that comes equally from all around.
vec3 indirectIrradiance_(vec3 N, vec3 ambient) {
#ifdef ENVIRONMENT
    ambient += irradiance_(N);
#endif
    return ambient;
}

vec3 indirectRadiance_(vec3 N, vec3 V, float roughness, vec3 ambient) {
#ifdef ENVIRONMENT
    // The peak of a rough lobe leans from the mirror direction toward the normal.
    float alpha = roughness * roughness;
    ambient += prefilteredRadiance_(mix(reflect(-V, N), N, alpha * alpha), environmentLevel_(roughness));
#endif
    return ambient;
}

// What is reflected after one bounce among the microfacets, and after more. Fdez-Aguera 2019, "A Multiple-Scattering
// Microfacet Model for Real-Time Image-based Lighting".
mat2x3 scattering_(vec3 F0, float F90, vec2 brdf) {
    vec3 single = F0 * (brdf.y - brdf.x) + F90 * brdf.x;
    vec3 rescattered = (F0 * 20.0 + F90) / 21.0 * (1.0 - brdf.y);
    return mat2x3(single, single * rescattered / (1.0 - rescattered));
}
#endif
