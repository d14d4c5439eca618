// The terms of the reflectance models. N is the normal, L the direction to the light, V the direction to the eye, and H
// the half vector between L and V. `alpha` is the square of the roughness.

// The GGX normal distribution. Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces".
float D_GGX_(float NdotH, float alpha) {
    float alpha2 = alpha * alpha;
    float d = min(NdotH * NdotH, 1.0) * (alpha2 - 1.0) + 1.0;
    return alpha2 / (PI_ * d * d);
}

// Height-correlated Smith masking and shadowing, divided by 4 NdotL NdotV. Heitz 2014, "Understanding the
// Masking-Shadowing Function in Microfacet-Based BRDFs".
float V_SmithGGXCorrelated_(float NdotL, float NdotV, float alpha) {
    float alpha2 = alpha * alpha;
    return 0.5 / (NdotL * sqrt(NdotV * NdotV * (1.0 - alpha2) + alpha2) + NdotV * sqrt(NdotL * NdotL * (1.0 - alpha2) + alpha2));
}

// Fresnel reflectance. Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering".
vec3 F_Schlick_(vec3 F0, float VdotH) {
    float x = 1.0 - VdotH;
    float x2 = x * x;
    return mix(F0, vec3(1.0), x2 * x2 * x);
}

// The highlight of Phong 1975, "Illumination for Computer Generated Pictures", where `cosine` is RdotV, or that of
// Blinn 1977, "Models of Light Reflection for Computer Synthesized Pictures", where it is NdotH.
float phongHighlight_(float cosine, float shininess) {
    return pow(max(cosine, 1e-20), shininess);
}
