// Direct lighting: the sum of what a surface reflects from each light. docs/lighting.md gives the formulas, and
// engine/render/software/lighting.cpp follows them too.
uniform sampler2D lights_;
uniform usampler2D clusters_;

// One light, as it arrives at a surface. The attenuation is 0 if the light is behind the surface.
struct Incident_ {
    vec3 L;
    float NdotL;
    float attenuation;
};

Incident_ incident_(Surface_ s, vec3 L, float attenuation) {
    float NdotL = dot(s.N, L);
    float facing = NdotL;
#ifdef PHYSICAL
    // A clear coat does not follow the normal map.
    facing = max(facing, dot(s.geometryNormal, L));
#endif
    // The margin keeps rounding from speckling a face that the light lies in.
    return Incident_(L, NdotL, facing > 1e-5 ? attenuation : 0.0);
}

Incident_ directionalLight_(Surface_ s, Light_ light) {
    return incident_(s, light.position.xyz, 1.0);
}

Incident_ pointLight_(Surface_ s, Light_ light) {
    vec3 toLight = light.position.xyz - s.position;
    float d = length(toLight);
    float x = d * light.position.w;
    // The window is the 1 - x^4 of KHR_lights_punctual, or the smoother (1 - x^2)^2.
    float window = max(1.0 - x * x, 0.0) * (light.diffuse.w < 0.0 ? 1.0 + x * x : 1.0 - x * x);
    return incident_(s, toLight / max(d, 1e-20), window / (1.0 + d * (abs(light.diffuse.w) + d * light.specular.w)));
}

Incident_ spotLight_(Surface_ s, Light_ light) {
    Incident_ incident = pointLight_(s, light);
    float cone = clamp(dot(light.cone, vec4(incident.L, 1.0)), 0.0, 1.0);
    incident.attenuation *= cone * cone;
    return incident;
}

void addHemisphere_(inout Reflected_ sum, Surface_ s, Light_ light) {
    sum.hemisphere += mix(light.specular.rgb, light.diffuse.rgb, dot(s.N, light.position.xyz) * 0.5 + 0.5);
}

// `shadow` is the fraction of the light that gets through. A light's colours are its irradiance divided by pi.
#ifdef PHYSICAL
void addLight_(inout Reflected_ sum, Surface_ s, Light_ light, Incident_ incident, float shadow);
#elif defined(SHADOW_CATCHER)
// It is given only lights that cast shadows. `diffuse` sums the light that is blocked, and then all of it.
void addLight_(inout Reflected_ sum, Surface_ s, Light_ light, Incident_ incident, float shadow) {
    float irradiance = dot(light.diffuse.rgb, vec3(1.0)) * incident.attenuation * incident.NdotL;
    sum.diffuse.xy += vec2(1.0 - shadow, 1.0) * irradiance;
}
#else
void addLight_(inout Reflected_ sum, Surface_ s, Light_ light, Incident_ incident, float shadow) {
    float strength = incident.attenuation * shadow;
    float NdotL = incident.NdotL;
    float NdotV = dot(s.N, s.V);
    float LdotV = dot(incident.L, s.V);
    float inverseLength = inversesqrt(max(2.0 + 2.0 * LdotV, 1e-12)); // Of L + V.
    float NdotH = (NdotL + NdotV) * inverseLength;
#ifdef PBR
    // The Cook-Torrance microfacet model, over a Lambertian base, as in appendix B of the glTF 2.0 specification.
    float alpha = s.material.roughness * s.material.roughness;
    vec3 F = F_Schlick_(s.F0, (1.0 + LdotV) * inverseLength);
    sum.diffuse += light.diffuse.rgb * (1.0 - F) * (strength * NdotL);
#ifdef SPECULAR
    float DV = D_GGX_(NdotH, alpha) * V_SmithGGXCorrelated_(NdotL, max(NdotV, 1e-4), alpha);
    sum.specular += light.specular.rgb * F * (strength * NdotL * PI_ * DV);
#endif
#else
    bool isToon = hasModel_(s.material, toon_);
#ifdef SPECULAR
    float RdotV = 2.0 * NdotL * NdotV - LdotV;
    float highlight = phongHighlight_(hasModel_(s.material, blinn_) ? NdotH : RdotV, s.material.shininess);
    sum.specular += light.specular.rgb * (strength * (isToon ? step(0.5, highlight) : highlight));
#endif
    float steps = float(s.material.flags >> 6);
    sum.diffuse += light.diffuse.rgb * (strength * (isToon ? ceil(min(NdotL, 1.0) * steps) / steps : NdotL));
#endif
}
#endif

// A few lights have straight-line code, which is generated for the kinds that the scene has.
void addFittedLights_(inout Reflected_ sum, Surface_ s);

Light_ lightAt_(int index) {
    ivec2 at = rowAt_(index, 4);
    return Light_(fetch_(lights_, at, 0), fetch_(lights_, at, 1), fetch_(lights_, at, 2), fetch_(lights_, at, 3));
}

#ifdef LIGHT_LIST
// Any further lights that may reach any point.
void addListedLights_(inout Reflected_ sum, Surface_ s) {
    for (int i = frame_.firstListed; i < frame_.unclustered; ++i) {
#if defined(SHADOW_CATCHER) && defined(LIST_SHADOWS)
        if (FITTED_LIGHTS + i >= SHADOWS || shadows_[FITTED_LIGHTS + i].tiles[0].z == 0.0) continue;
#elif defined(SHADOW_CATCHER)
        break;
#endif
        Light_ light = lightAt_(i);
        if (light.position.w < -1.5) {
            addHemisphere_(sum, s, light);
            continue;
        }
        bool isDirectional = light.position.w < 0.0;
        Incident_ incident = spotLight_(s, light);
        if (isDirectional) incident = directionalLight_(s, light);
        if (incident.attenuation <= 0.0) continue;
        float shadow = 1.0;
#ifdef LIST_SHADOWS
        int index = FITTED_LIGHTS + i;
        if (index < SHADOWS) shadow = isDirectional ? cascadedShadow_(s, index) : perspectiveShadow_(s, index);
#endif
        addLight_(sum, s, light, incident, shadow);
    }
}
#endif

#ifdef CLUSTERS
void addClusteredLight_(inout Reflected_ sum, Surface_ s, int index) {
    Light_ light = lightAt_(index);
    Incident_ incident = spotLight_(s, light);
    if (incident.attenuation > 0.0) addLight_(sum, s, light, incident, 1.0);
}

uvec4 clusterMask_(int row) {
    return texelFetch(clusters_, rowAt_(row, 1), 0);
}

// Clustered shading (Olsson et al. 2012), with a mask of lights for each column, row and depth slice of the frustum.
// See engine/render/view/light_clusters.hpp.
void addClusteredLights_(inout Reflected_ sum, Surface_ s) {
#ifdef GOURAUD
    // A vertex may be outside the frustum, where there are no clusters.
    for (int i = frame_.unclustered; i < frame_.lightCount; ++i) addClusteredLight_(sum, s, i);
#else
    vec2 ndc = s.position.xy * frame_.projectionScale / (frame_.perspective > 0.0 ? -s.position.z : 1.0);
    float slice = sqrt(max(-s.position.z - frame_.binStart, 0.0) * frame_.binScale);
    ivec3 bins = (ivec3(clamp(vec3(ndc * 32.0 + 32.0, slice), 0.0, 63.0)) + ivec3(0, 64, 128)) * frame_.clusterGroups;
    for (int group = 0; group < frame_.clusterGroups; ++group) {
        uvec4 bits = clusterMask_(bins.x + group) & clusterMask_(bins.y + group) & clusterMask_(bins.z + group);
        while (bits != uvec4(0)) {
            // As a float, a word's lowest bit has its number in the exponent. The last word that has one goes first.
            uvec4 lowest = bits & (~bits + 1u);
            ivec4 numbers = ((floatBitsToInt(vec4(lowest)) >> 23) + ivec4(-126, -94, -62, -30)) * ivec4(notEqual(lowest, uvec4(0)));
            int number = max(max(numbers.x, numbers.y), max(numbers.z, numbers.w));
            bits ^= lowest * uvec4(equal(numbers, ivec4(number)));
            addClusteredLight_(sum, s, frame_.unclustered + group * 128 + number - 1);
        }
    }
#endif
}
#endif

Reflected_ directLighting_(Surface_ s) {
    Reflected_ sum = Reflected_(vec3(0.0), vec3(0.0), vec3(0.0));
    addFittedLights_(sum, s);
#ifdef LIGHT_LIST
    addListedLights_(sum, s);
#endif
#if defined(CLUSTERS) && !defined(SHADOW_CATCHER)
    addClusteredLights_(sum, s);
#endif
#ifdef OCCLUSION
    sum.diffuse *= directOcclusion_;
#endif
    return sum;
}
