// A panorama, made ready to light surfaces. It is done here and not on a GPU, so every renderer has the same numbers,
// and a lost context loses none of them.
#pragma once

#include "scene/assets.hpp"

namespace fwgl {

/// Where a panorama shows a direction, from its top left. The middle is +X, with +Z to its right.
vec2 panoramaPoint(const vec3& direction);

/// The nine polynomials of the first three bands of spherical harmonics.
std::array<float, 9> harmonicsAt(const vec3& direction);

struct Environment {
    static constexpr uint32_t width = 1024;
    static constexpr uint32_t levelCount = 6;

    /// Panoramas in packed radiance, each half as wide as the last. Level n is what a surface of roughness
    /// (n / 5)^1.5 reflects.
    std::array<Buffer<uint32_t>, levelCount> levels;
    /// See Constants::irradiance.
    std::array<vec4, 9> irradiance{};

    static Result<Environment> of(const Image& image);
};

} // namespace fwgl
