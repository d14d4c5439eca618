// Lighting for a material with glTF's extensions, in place of that of lights.glsl and shading.glsl. The layers are a clear
// coat, over sheen, over a base that reflects, and diffuses or transmits. engine/render/software/pbr.cpp does the same.
vec3 metalF0_;

#ifdef LIT
void addLight_(inout Reflected_ sum, Surface_ s, Light_ light, Incident_ incident, float shadow) {
    float strength = incident.attenuation * shadow;
    vec3 H = normalize(incident.L + s.V + vec3(0.0, 0.0, 1e-9));
    float VdotH = dot(s.V, H);
#ifdef CLEARCOAT
    float coatNdotL = dot(clearcoat_.N, incident.L);
    float coatAlpha = clearcoat_.roughness * clearcoat_.roughness;
    if (coatNdotL > 0.0) {
        clearcoat_.direct += light.specular.rgb * F_Schlick_(vec3(0.04), VdotH) * (strength * coatNdotL * PI_
            * D_GGX_(dot(clearcoat_.N, H), coatAlpha) * V_SmithGGXCorrelated_(coatNdotL, max(dot(clearcoat_.N, s.V), 1e-4), coatAlpha));
    }
#endif
    float NdotL = incident.NdotL;
    if (NdotL <= 1e-5) return;
    float NdotV = max(dot(s.N, s.V), 1e-4);
    float alpha = s.material.roughness * s.material.roughness;
    vec3 dielectricF = mix(dielectricF0_, vec3(dielectricF90_), F_Schlick_(vec3(0.0), VdotH));
    vec3 metalF = F_Schlick_(metalF0_, VdotH);
#ifdef ANISOTROPY
    float DV = anisotropicLobe_(s.N, incident.L, s.V, alpha);
#else
    float DV = D_GGX_(dot(s.N, H), alpha) * V_SmithGGXCorrelated_(NdotL, NdotV, alpha);
#endif
    strength *= NdotL;
    sum.diffuse += light.diffuse.rgb * (1.0 - mix(vec3(max3_(dielectricF)), metalF, s.material.metallic)) * strength;
    sum.specular += light.specular.rgb * mix(dielectricF, metalF, s.material.metallic) * (strength * PI_ * DV);
#ifdef SHEEN
    float sheenAlpha = sheen_.roughness * sheen_.roughness;
    sheen_.direct += light.specular.rgb * (strength * PI_ * D_Charlie_(dot(s.N, H), sheenAlpha) * V_Neubelt_(NdotL, NdotV));
#endif
}

// The light that the surface sends to the eye. `passed` comes in as the fraction of the base that transmits, and goes out
// as the fraction of the light from behind that all the layers let through.
vec3 reflectedLight_(Surface_ s, float normalVariation, inout vec3 passed) {
    float NdotV = clamp(dot(s.N, s.V), 0.0, 1.0);
    float metallic = s.material.metallic;
    float roughness = s.material.roughness = filteredRoughness_(s.material.roughness, normalVariation);
    metalF0_ = s.material.diffuse;
#ifdef IRIDESCENCE
    dielectricF0_ = iridescentF0_(dielectricF0_, NdotV);
    dielectricF90_ = mix(dielectricF90_, 1.0, film_.strength);
    metalF0_ = iridescentF0_(metalF0_, NdotV);
#endif
#ifdef CLEARCOAT
    clearcoat_.roughness = filteredRoughness_(clearcoat_.roughness, normalVariation);
#endif
    vec3 albedo = s.material.diffuse * (1.0 - metallic) * (1.0 - passed);
    Reflected_ light = directLighting_(s);
    vec3 ambient = frame_.linearAmbient + light.hemisphere;
    vec3 irradiance = indirectIrradiance_(s.N, ambient);
#ifdef ANISOTROPY
    vec3 radiance = indirectRadiance_(bentNormal_(s.N, s.V, roughness), s.V, roughness, ambient);
#else
    vec3 radiance = indirectRadiance_(s.N, s.V, roughness, ambient);
#endif
    vec2 brdf = environmentBrdf_(NdotV, roughness);
    mat2x3 scattered = scattering_(mix(dielectricF0_, metalF0_, metallic), mix(dielectricF90_, 1.0, metallic), brdf);
    // A tinted reflection takes its strongest channel from the base, which keeps the base's own hue.
    vec3 reflected = scattered[0] + scattered[1];
    vec3 entering = 1.0 - mix(vec3(max3_(reflected)), reflected, metallic);
    vec3 color = albedo * light.diffuse + light.specular
        + (scattered[0] * radiance + (scattered[1] + albedo * entering) * irradiance) * s.ao;
    passed *= entering;
#ifdef SHEEN
    float sheenAlbedo = sheenAlbedo_(NdotV);
    float belowSheen = 1.0 - max3_(sheen_.color) * sheenAlbedo;
    color = color * belowSheen + sheen_.color * (sheen_.direct + irradiance * (sheenAlbedo * s.ao));
    passed *= belowSheen;
#endif
    color += s.material.emissive;
#ifdef CLEARCOAT
    float coatNdotV = clamp(dot(clearcoat_.N, s.V), 0.0, 1.0);
    vec2 coatBrdf = environmentBrdf_(coatNdotV, clearcoat_.roughness);
    vec3 coatIndirect = indirectRadiance_(clearcoat_.N, s.V, clearcoat_.roughness, ambient) * mix(coatBrdf.x, coatBrdf.y, 0.04);
    vec3 belowCoat = 1.0 - clearcoat_.strength * F_Schlick_(vec3(0.04), coatNdotV);
    color = color * belowCoat + clearcoat_.strength * (clearcoat_.direct + coatIndirect * s.ao);
    passed *= belowCoat;
#endif
    return color;
}
#else
// A metal in the specular-glossiness workflow has its colour in F0, over a black base. No non-metal's F0 is above 0.2.
vec3 unlitColor_(Surface_ s) {
    return mix(s.material.diffuse, dielectricF0_, smoothstep(0.2, 0.5, max3_(dielectricF0_)) * (1.0 - s.material.metallic));
}

vec3 reflectedLight_(Surface_ s, float normalVariation, inout vec3 passed) {
    return s.material.emissive + unlitColor_(s) * (1.0 - passed * (1.0 - s.material.metallic));
}
#endif

#ifdef GLASS
// The background is not tone mapped, and may be a page, so it is added after the tone curve. The page can show only through
// alpha, which is chosen to be exact on a white page, and for colourless glass on a black one too.
vec3 shade_(Surface_ s, float normalVariation) {
    vec3 passed = vec3(glass_.transmission);
    vec3 color = reflectedLight_(s, normalVariation, passed) * frame_.exposure;
    passed *= s.material.diffuse * (1.0 - s.material.metallic) * exp(-glass_.absorption * glass_.thickness);
    mat2x3 behind = transmittedLight_(s, s.material.roughness);
    color += passed * behind[0];
    vec3 uncovered = passed * max(behind[1], 0.0);
    float neutral = -max3_(-uncovered);
    vec4 background = physical_[0];
    glassRadiance_ = vec4(color + (uncovered - neutral) * background.rgb, 1.0 - neutral);

    color = min(toneCurve_(color), 1.0);
    vec3 shown = toSrgb_(min(color + uncovered * background.rgb, 1.0));
    seeThrough_ = -max3_(toSrgb_(color) - shown) * (1.0 - background.a);
    return shown - seeThrough_;
}
#elif defined(LIT)
vec3 shade_(Surface_ s, float normalVariation) {
    vec3 passed = vec3(0.0);
    return toneMap_(reflectedLight_(s, normalVariation, passed));
}
#endif
