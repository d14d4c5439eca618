// Conversions between sRGB, in which the engine stores colours, and linear RGB.
#pragma once

#include <cstdint>

#include "core/math.hpp"

namespace fwgl {

/// For file formats. These clamp to [0, 1].
double toSrgb(double linear);
double toLinear(double srgb);

/// For rendering. These accept HDR values above 1, and use the float `pow`, which adds far less to the wasm.
vec3 toSrgb(const vec3& linear);
vec3 toLinear(const vec3& srgb);
float srgbByteToLinear(uint8_t srgb);

/// RGB9_E5: three 9-bit mantissas and a shared exponent, a format that GPUs can filter. The maximum is 65,408.
uint32_t packRgb9e5(const vec3& light);
vec3 unpackRgb9e5(uint32_t packed);

} // namespace fwgl
