// Prefilters an equirectangular map for image-based lighting. It runs on the CPU, so every backend gets the same data
// and a lost context loses none.
#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl {

/// A direction's equirectangular UV, from the top left. The centre is +X, with +Z to its right.
vec2 equirectUv(const vec3& direction);

/// The first three bands of the spherical harmonics basis, without their constant factors.
std::array<float, 9> shBasis(const vec3& direction);

struct EnvironmentMap {
    static constexpr uint32_t width = 1024;
    static constexpr uint32_t levelCount = 6;

    /// The prefiltered mip chain, in RGB9_E5. Level n is for a roughness of (n / 5)^1.5.
    std::array<Buffer<uint32_t>, levelCount> levels;
    /// See FrameUniforms::irradiance.
    std::array<vec4, 9> irradiance{};

    static Result<EnvironmentMap> of(const Image& image);
};

} // namespace fwgl
