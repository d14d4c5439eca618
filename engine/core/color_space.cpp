#include "core/color_space.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace fwgl {
namespace {

/// The value of a mantissa's lowest bit: 2^(exponent - 24).
float mantissaUnit(uint32_t exponent) { return std::bit_cast<float>((exponent + 127 - 24) << 23); }

} // namespace

double toSrgb(double linear) {
    if (linear >= 1) return 1;
    if (linear > 0.0031308) return (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
    return linear > 0 ? linear * 12.92 : 0;
}

double toLinear(double srgb) {
    if (srgb >= 1) return 1;
    return srgb > 0.04045 ? std::pow((srgb + 0.055) / 1.055, 2.4) : std::max(srgb, 0.0) / 12.92;
}

vec3 toSrgb(const vec3& linear) {
    const auto one = [](float c) { return c > 0.0031308F ? (1.055F * std::pow(c, 1 / 2.4F)) - 0.055F : c * 12.92F; };
    return {one(linear.r), one(linear.g), one(linear.b)};
}

vec3 toLinear(const vec3& srgb) {
    const auto one = [](float c) { return c > 0.04045F ? std::pow((c + 0.055F) / 1.055F, 2.4F) : c / 12.92F; };
    return {one(srgb.r), one(srgb.g), one(srgb.b)};
}

float srgbByteToLinear(uint8_t srgb) {
    static std::array<float, 256> table{};
    if (table[srgb] == 0 && srgb != 0) table[srgb] = toLinear(vec3(srgb) / 255.0F).r;
    return table[srgb];
}

uint32_t packRgb9e5(const vec3& light) {
    const vec3 usable = glm::min(glm::max(vec3(0), light), vec3(65408));
    const float peak = std::max({usable.r, usable.g, usable.b, 0x1p-16F});
    const uint32_t exponent = (std::bit_cast<uint32_t>(peak) >> 23) + 16 - 127;
    const glm::uvec3 steps(glm::min((usable / mantissaUnit(exponent)) + 0.5F, vec3(511)));
    return steps.r | (steps.g << 9) | (steps.b << 18) | (exponent << 27);
}

vec3 unpackRgb9e5(uint32_t packed) {
    return vec3(packed & 511, (packed >> 9) & 511, (packed >> 18) & 511) * mantissaUnit(packed >> 27);
}

} // namespace fwgl
