#include "render/environment_map.hpp"

#include "core/color_space.hpp"
#include "core/simd.hpp"

namespace fwgl {
namespace {

using simd::Float4;

constexpr double pi = std::numbers::pi;

struct EquirectImage {
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer<Float4> texels;

    [[nodiscard]] bool resize(uint32_t across, uint32_t down) {
        width = across;
        height = down;
        return texels.resize(size_t{across} * down);
    }

    /// A bilinear sample. `u` may be up to 1 outside the range 0 to 1.
    [[nodiscard, gnu::noinline]] Float4 at(float u, float v) const {
        const float x = ((u + 2) * static_cast<float>(width)) - 0.5F;
        const float y = std::clamp((v * static_cast<float>(height)) - 0.5F, 0.0F, static_cast<float>(height - 1));
        const auto column = static_cast<uint32_t>(x);
        const auto row = static_cast<uint32_t>(y);
        const uint32_t left = column % width;
        const uint32_t right = left + 1 == width ? 0 : left + 1;
        const auto along = [&](uint32_t line) {
            const Float4* start = &texels[size_t{line} * width];
            return start[left] + (start[right] - start[left]) * (x - static_cast<float>(column));
        };
        const Float4 upper = along(row);
        return upper + (along(std::min(row + 1, height - 1)) - upper) * (y - static_cast<float>(row));
    }
};

/// The unfiltered mip chain.
using MipPyramid = std::array<EquirectImage, EnvironmentMap::levelCount + 1>;

float texelCenter(uint32_t texel, uint32_t count) {
    return (static_cast<float>(texel) + 0.5F) / static_cast<float>(count);
}

dvec3 directionAt(double u, double v) {
    const SinCos azimuth = sinCosDegrees((u * 360) - 180);
    const SinCos down = sinCosDegrees(v * 180);
    return {azimuth.cos * down.sin, down.cos, azimuth.sin * down.sin};
}

/// Converts to linear colour, box-filtered down by an integer factor if larger than needed.
bool readImage(const Image& image, EquirectImage& light) {
    const uint32_t step = std::max(std::min(image.width, image.height * 2) / EnvironmentMap::width, 1U);
    if (!light.resize(image.width / step, image.height / step)) return false;
    for (uint32_t y = 0; y < light.height * step; ++y) {
        for (uint32_t x = 0; x < light.width * step; ++x) {
            const size_t at = (size_t{y} * image.width) + x;
            const auto channel = [&](size_t k) {
                return srgbByteToLinear(static_cast<uint8_t>(image.pixels[(at * 4) + k]));
            };
            const vec3 color =
                image.radiance.empty() ? vec3(channel(0), channel(1), channel(2)) : unpackRgb9e5(image.radiance[at]);
            light.texels[(size_t{y / step} * light.width) + (x / step)] +=
                Float4{color.r, color.g, color.b, 0} / static_cast<float>(step * step);
        }
    }
    return true;
}

bool resample(const EquirectImage& from, uint32_t width, EquirectImage& to) {
    if (!to.resize(width, width / 2)) return false;
    for (uint32_t i = 0; i < to.texels.size(); ++i)
        to.texels[i] = from.at(texelCenter(i % width, width), texelCenter(i / width, to.height));
    return true;
}

struct GgxSample {
    vec2 point{0};
    float weight = 0;
    uint32_t level = 0;
};

/// An importance sample of the GGX lobe, assuming N = V = R. Each sample reads the mip level that matches its solid
/// angle (filtered importance sampling, after Křivánek and Colbert), so a small sun leaves no fireflies.
GgxSample importanceSampleGgx(uint32_t index, uint32_t count, double alpha, const dmat3& basis) {
    const double fraction = (index + 0.5) / count;
    const double cosSquared = (1 - fraction) / (1 + (((alpha * alpha) - 1) * fraction));
    const double nDotL = (2 * cosSquared) - 1;
    const auto [sin, cos] = sinCosDegrees(index * 137.5077640500378);
    const double side = std::sqrt(1 - (nDotL * nDotL));
    const double root = alpha / (1 + (((alpha * alpha) - 1) * cosSquared));
    const double solidAngle = 4 * pi / (root * root * count);
    uint32_t level = 0;
    const double texel = 2 * pi / EnvironmentMap::width;
    while (level < EnvironmentMap::levelCount && texel * texel * (1U << (2 * level)) < solidAngle) ++level;
    return {equirectUv(basis * dvec3(side * cos, side * sin, nDotL)), static_cast<float>(std::max(nDotL, 0.0)), level};
}

/// The texels of a row differ by a rotation about Y, which only shifts u, so they share their samples.
bool prefilter(const MipPyramid& pyramid, uint32_t level, Buffer<uint32_t>& filtered) {
    const EquirectImage& unfiltered = pyramid[level];
    // The first two levels' lobes are no wider than their texels.
    const uint32_t count = level < 2 ? 0 : 12U << level;
    Buffer<GgxSample> samples;
    if (!filtered.resize(unfiltered.texels.size()) || !samples.resize(count)) return false;
    const double t = level / (EnvironmentMap::levelCount - 1.0);
    for (uint32_t y = 0; y < unfiltered.height; ++y) {
        const dmat3 basis = basisAlong(directionAt(0, texelCenter(y, unfiltered.height)), {0, 1, 0});
        for (uint32_t i = 0; i < count; ++i) samples[i] = importanceSampleGgx(i, count, t * t * t, basis);
        for (uint32_t x = 0; x < unfiltered.width; ++x) {
            const size_t at = (size_t{y} * unfiltered.width) + x;
            Float4 sum = count == 0 ? unfiltered.texels[at] : Float4{};
            float total = count == 0 ? 1 : 0;
            for (const GgxSample& sample : samples) {
                if (sample.weight == 0) break;
                sum += pyramid[sample.level].at(sample.point.x + texelCenter(x, unfiltered.width), sample.point.y) *
                       sample.weight;
                total += sample.weight;
            }
            filtered[at] = packRgb9e5(vec3(sum[0], sum[1], sum[2]) / total);
        }
    }
    return true;
}

/// Projects irradiance onto spherical harmonics, after Ramamoorthi and Hanrahan. Each factor is a basis function's
/// constant squared, times its band's coefficient of the cosine lobe.
std::array<vec4, 9> irradianceOf(const EquirectImage& light) {
    static constexpr std::array<float, 9> factors = {1, 2, 2, 2, 3.75F, 3.75F, 0.3125F, 3.75F, 0.9375F};
    std::array<vec4, 9> sums{};
    for (uint32_t i = 0; i < light.texels.size(); ++i) {
        const vec3 direction =
            directionAt(texelCenter(i % light.width, light.width), texelCenter(i / light.width, light.height));
        const auto fraction =
            static_cast<float>(std::sqrt(1 - (direction.y * direction.y)) * pi / 2 / (light.width * light.height));
        const std::array<float, 9> harmonics = shBasis(direction);
        for (size_t k = 0; k < sums.size(); ++k)
            sums[k] += std::bit_cast<vec4>(light.texels[i] * (fraction * factors[k] * harmonics[k]));
    }
    return sums;
}

} // namespace

vec2 equirectUv(const vec3& direction) {
    const dvec3 d = direction;
    return {(std::atan2(d.z, d.x) / (2 * pi)) + 0.5, std::atan2(std::sqrt((d.x * d.x) + (d.z * d.z)), d.y) / pi};
}

std::array<float, 9> shBasis(const vec3& direction) {
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    return {1, y, z, x, x * y, y * z, (3 * z * z) - 1, x * z, (x * x) - (y * y)};
}

Result<EnvironmentMap> EnvironmentMap::of(const Image& image) {
    EquirectImage source;
    MipPyramid pyramid;
    if (!readImage(image, source)) return outOfMemory();
    for (uint32_t level = 0; level < pyramid.size(); ++level) {
        if (!resample(level == 0 ? source : pyramid[level - 1], width >> level, pyramid[level])) return outOfMemory();
    }
    EnvironmentMap environment;
    for (uint32_t level = 0; level < levelCount; ++level) {
        if (!prefilter(pyramid, level, environment.levels[level])) return outOfMemory();
    }
    environment.irradiance = irradianceOf(pyramid[3]);
    return environment;
}

} // namespace fwgl
