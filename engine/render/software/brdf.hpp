// The terms of the reflectance models, as in shaders/brdf.glsl and shaders/physical, which cite their sources. `alpha`
// is the square of the roughness.
#pragma once

#include "core/math.hpp"

namespace fwgl::software {

inline float squared(float number) { return number * number; }
inline float largestOf(const vec3& v) { return std::max({v.x, v.y, v.z}); }

/// F_Schlick.
vec3 fresnelSchlick(const vec3& f0, float f90, float vDotH);
/// D_GGX times V_SmithGGXCorrelated.
float ggxLobe(float nDotL, float nDotV, float nDotH, float alpha);
/// The same, stretched. The directions are in tangent space, and `alphas` is along its x and y.
float anisotropicLobe(const vec3& l, vec3 v, const vec2& alphas);
/// D_Charlie times V_Neubelt.
float sheenLobe(float nDotL, float nDotV, float nDotH, float alpha);

/// The directional albedo of GGX, for an F0 of 0 and of 1.
vec2 environmentBrdf(float nDotV, float roughness);
float sheenAlbedo(float nDotV, float roughness);

/// The F0 for which Schlick's formula gives, at this angle, the reflectance of a thin film over a base.
vec3 thinFilmF0(const vec3& baseF0, float nDotV, float filmIor, float nanometres);

} // namespace fwgl::software
