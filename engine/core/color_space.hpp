// Between colours as a screen shows them (sRGB), which is how the engine keeps them, and linear light.
#pragma once

#include <cstdint>

#include "core/math.hpp"

namespace fwgl {

/// For files. These clamp to 0 to 1.
double toSrgb(double linear);
double toLinear(double srgb);

/// For drawing. These take light above 1 too, and their powers cost a download far less.
vec3 toSrgb(const vec3& linear);
vec3 toLinear(const vec3& srgb);
float linearOfByte(uint8_t srgb);

/// Three 9-bit mantissas and a shared exponent, which GPUs filter as they are (RGB9_E5). It holds up to 65,408.
uint32_t packRadiance(const vec3& light);
vec3 unpackRadiance(uint32_t packed);

} // namespace fwgl
