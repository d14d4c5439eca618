// KHR_materials_sheen. The parameters are `sheenColor` and `sheenRoughness`.
#define SHEEN

struct Sheen_ {
    vec3 color;
    float roughness;
    vec3 direct; // What it reflects of the lights, before its colour.
} sheen_;

void applySheen_(inout Surface_ s, vec4 parameters) {
    float roughness = max(parameters.a * sheenRoughnessMap_().texel.a, 0.07);
    sheen_ = Sheen_(parameters.rgb * sheenColorMap_().texel.rgb, roughness, vec3(0.0));
}

// Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF".
float D_Charlie_(float NdotH, float alpha) {
    return (2.0 + 1.0 / alpha) * pow(max(1.0 - NdotH * NdotH, 1e-7), 0.5 / alpha) / (2.0 * PI_);
}

// Neubelt and Pettineo 2013, "Crafting a Next-Gen Material Pipeline for The Order: 1886".
float V_Neubelt_(float NdotL, float NdotV) {
    return min(0.25 / (NdotL + NdotV - NdotL * NdotV), 1.0);
}

// How much of a uniform environment that lobe reflects. scripts/fit-environment-brdf.mjs fits its square root.
float sheenAlbedo_(float NdotV) {
    const mat4 fit = mat4(-0.035, -0.056, 1.404, -0.954, 0.097, 1.58, -1.132, -0.291, -1.884, 13.889, -27.783, 16.101, 3.703, -19.164, 32.124, -16.852);
    float x = 1.0 - NdotV;
    float r = sheen_.roughness;
    float root = clamp(dot(vec4(1.0, r, r * r, r * r * r), fit * vec4(1.0, x, x * x, x * x * x * x)), 0.0, 1.0);
    return root * root;
}
