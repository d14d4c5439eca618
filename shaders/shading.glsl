// A lit surface's colour on the display, and fog. engine/render/software/lighting.cpp does the same.
#ifdef SHADOW_CATCHER
// The fraction that is blocked of the light that casts shadows.
float shadowCoverage_(Surface_ s) {
#ifdef LIT
    vec3 light = directLighting_(s).diffuse;
    return light.x / max(light.y, 1e-6);
#else
    return 0.0;
#endif
}
#elif defined(PBR)
// Specular antialiasing: where the normal turns within a pixel, a highlight is widened to match, or it would sparkle.
float normalVariation_(vec3 normal) {
    vec3 change = max(abs(dFdx(normal)), abs(dFdy(normal)));
    return max(change.x, max(change.y, change.z));
}

float filteredRoughness_(float roughness, float normalVariation) {
    return min(max(roughness, 0.0525) + normalVariation, 1.0);
}

#if defined(LIT) && !defined(PHYSICAL)
// glTF's metallic-roughness model, in linear light.
vec3 shade_(Surface_ s, float normalVariation) {
    float roughness = s.material.roughness = filteredRoughness_(s.material.roughness, normalVariation);
    s.F0 = mix(vec3(0.04), s.material.diffuse, s.material.metallic);
    vec3 albedo = s.material.diffuse * (1.0 - s.material.metallic);
    Reflected_ light = directLighting_(s);
    vec3 color = s.material.emissive + albedo * light.diffuse + light.specular;
#if defined(ENVIRONMENT) || defined(AMBIENT)
    // Ambient and hemisphere lights count as an environment, so that metals show in them too.
    vec3 ambient = frame_.linearAmbient + light.hemisphere;
    mat2x3 scattered = scattering_(s.F0, 1.0, environmentBrdf_(max(dot(s.N, s.V), 0.0), roughness));
    color += s.ao * (scattered[0] * indirectRadiance_(s.N, s.V, roughness, ambient)
        + (scattered[1] + albedo * (1.0 - scattered[0] - scattered[1])) * indirectIrradiance_(s.N, ambient));
#endif
    return toneMap_(color);
}
#endif
#elif defined(LIT)
// The classic models, which use colours as they are written.
vec3 shade_(Surface_ s) {
#ifdef GOURAUD
    Reflected_ light = Reflected_(diffuseLight_, specularLight_, vec3(0.0));
#else
    Reflected_ light = directLighting_(s);
#endif
    vec3 ambient = frame_.ambient;
#ifdef ENVIRONMENT
    ambient += toSrgb_(irradiance_(s.N));
#endif
    vec3 color = s.material.emissive + s.material.ambient * ambient * s.ao
        + s.material.diffuse * (light.diffuse + light.hemisphere * s.ao);
#ifdef SPECULAR
    color += s.material.specular * light.specular;
#endif
#if defined(EXPOSURE) || defined(TONE_MAPPING)
    color = toneMap_(toLinear_(color));
#endif
    return color;
}
#endif

#ifdef FOG
// From 0 for none to 1. FOG is a Fog.
float fogFactor_(vec3 position) {
    float d = frame_.perspective > 0.0 ? length(position) : -position.z;
#if FOG == 1
    return clamp((d - frame_.fogNear) / max(frame_.fogFar - frame_.fogNear, 1e-6), 0.0, 1.0);
#else
    return clamp(1.0 - exp(-d * frame_.fogDensity), 0.0, 1.0);
#endif
}
#endif
