// Prefilters an equirectangular map for image-based lighting. It runs on the CPU, so every backend gets the same data
// and a lost context loses none.
#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl {

/// A direction's equirectangular UV, from the top left. The centre is +X, with +Z to its right.
vec2 equirectUv(const vec3& direction);
dvec3 equirectDirection(double u, double v);

/// The first three bands of the spherical harmonics basis, without their constant factors.
std::array<float, 9> shBasis(const vec3& direction);

/// What an unfinished map has worked out so far.
struct EnvironmentFilter;

struct EnvironmentMap {
    /// Of level 0. Level n is for a roughness of (n / 5)^1.5.
    static constexpr uint32_t width = 1024;
    static constexpr uint32_t levelCount = 6;
    static constexpr uint32_t maxMirrorLevels = 2;

    /// How many unfiltered levels come before level 0, each twice as wide as the next, if the image is that large.
    uint32_t mirrorLevels = 0;
    /// The mip chain, mirror levels first, in RGB9_E5.
    std::array<Buffer<uint32_t>, maxMirrorLevels + levelCount> levels;
    /// See FrameUniforms::irradiance.
    std::array<vec4, 9> irradiance{};
    /// Null once it is finished.
    std::shared_ptr<EnvironmentFilter> filter;
};

/// Texels to read or sample in one call of `filterEnvironment`. A step takes a few milliseconds.
constexpr size_t environmentStep = 150'000;
constexpr size_t wholeEnvironment = SIZE_MAX;

/// Goes on making a loaded image's `environment`. Returns whether that is finished.
Result<bool> filterEnvironment(Assets& assets, Slot slot, size_t budget);

} // namespace fwgl
