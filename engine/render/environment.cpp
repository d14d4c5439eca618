#include "render/environment.hpp"

#include "core/color_space.hpp"
#include "core/simd.hpp"

namespace fwgl {
namespace {

using simd::Float4;

constexpr double pi = std::numbers::pi;

struct Panorama {
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer<Float4> texels;

    [[nodiscard]] bool resize(uint32_t across, uint32_t down) {
        width = across;
        height = down;
        return texels.resize(size_t{across} * down);
    }

    /// `u` may be up to one whole turn outside 0 to 1.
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

/// The panorama at each level's size, unblurred.
using Pyramid = std::array<Panorama, Environment::levelCount + 1>;

float middleOf(uint32_t texel, uint32_t count) {
    return (static_cast<float>(texel) + 0.5F) / static_cast<float>(count);
}

dvec3 directionAt(double u, double v) {
    const SinCos around = sinCosDegrees((u * 360) - 180);
    const SinCos down = sinCosDegrees(v * 180);
    return {around.cos * down.sin, down.cos, around.sin * down.sin};
}

/// In linear light, averaged down by a whole factor if it is larger than is needed.
bool readImage(const Image& image, Panorama& light) {
    const uint32_t step = std::max(std::min(image.width, image.height * 2) / Environment::width, 1U);
    if (!light.resize(image.width / step, image.height / step)) return false;
    for (uint32_t y = 0; y < light.height * step; ++y) {
        for (uint32_t x = 0; x < light.width * step; ++x) {
            const size_t at = (size_t{y} * image.width) + x;
            const auto channel = [&](size_t k) {
                return linearOfByte(static_cast<uint8_t>(image.pixels[(at * 4) + k]));
            };
            const vec3 color =
                image.radiance.empty() ? vec3(channel(0), channel(1), channel(2)) : unpackRadiance(image.radiance[at]);
            light.texels[(size_t{y / step} * light.width) + (x / step)] +=
                Float4{color.r, color.g, color.b, 0} / static_cast<float>(step * step);
        }
    }
    return true;
}

bool resample(const Panorama& from, uint32_t width, Panorama& to) {
    if (!to.resize(width, width / 2)) return false;
    for (uint32_t i = 0; i < to.texels.size(); ++i)
        to.texels[i] = from.at(middleOf(i % width, width), middleOf(i / width, to.height));
    return true;
}

struct Tap {
    vec2 point{0};
    float weight = 0;
    uint32_t level = 0;
};

/// GGX's lobe about `normal`, as seen head on. Each tap reads the level whose texels are as large as its share of the
/// lobe (Křivánek and Colbert), so a small sun leaves no speckles.
Tap tapOf(uint32_t index, uint32_t count, double alpha, const dmat3& basis) {
    const double share = (index + 0.5) / count;
    const double cosSquared = (1 - share) / (1 + (((alpha * alpha) - 1) * share));
    const double facing = (2 * cosSquared) - 1;
    const auto [sin, cos] = sinCosDegrees(index * 137.5077640500378);
    const double side = std::sqrt(1 - (facing * facing));
    const double root = alpha / (1 + (((alpha * alpha) - 1) * cosSquared));
    const double solidAngle = 4 * pi / (root * root * count);
    uint32_t level = 0;
    const double texel = 2 * pi / Environment::width;
    for (; level < Environment::levelCount && texel * texel * (1U << (2 * level)) < solidAngle;) ++level;
    return {panoramaPoint(basis * dvec3(side * cos, side * sin, facing)), static_cast<float>(std::max(facing, 0.0)),
            level};
}

/// The texels of a row differ by a turn about Y, which only slides a panorama, so they share their taps.
bool blur(const Pyramid& pyramid, uint32_t level, Buffer<uint32_t>& blurred) {
    const Panorama& sharp = pyramid[level];
    // The first two levels' lobes are no wider than their texels.
    const uint32_t count = level < 2 ? 0 : 12U << level;
    Buffer<Tap> taps;
    if (!blurred.resize(sharp.texels.size()) || !taps.resize(count)) return false;
    const double part = level / (Environment::levelCount - 1.0);
    for (uint32_t y = 0; y < sharp.height; ++y) {
        const dmat3 basis = basisAlong(directionAt(0, middleOf(y, sharp.height)), {0, 1, 0});
        for (uint32_t i = 0; i < count; ++i) taps[i] = tapOf(i, count, part * part * part, basis);
        for (uint32_t x = 0; x < sharp.width; ++x) {
            const size_t at = (size_t{y} * sharp.width) + x;
            Float4 sum = count == 0 ? sharp.texels[at] : Float4{};
            float total = count == 0 ? 1 : 0;
            for (const Tap& tap : taps) {
                if (tap.weight == 0) break;
                sum += pyramid[tap.level].at(tap.point.x + middleOf(x, sharp.width), tap.point.y) * tap.weight;
                total += tap.weight;
            }
            blurred[at] = packRadiance(vec3(sum[0], sum[1], sum[2]) / total);
        }
    }
    return true;
}

/// After Ramamoorthi and Hanrahan. Each factor is a harmonic's constant squared, times its band's share of the cosine.
std::array<vec4, 9> irradianceOf(const Panorama& light) {
    static constexpr std::array<float, 9> factors = {1, 2, 2, 2, 3.75F, 3.75F, 0.3125F, 3.75F, 0.9375F};
    std::array<vec4, 9> sums{};
    for (uint32_t i = 0; i < light.texels.size(); ++i) {
        const vec3 direction =
            directionAt(middleOf(i % light.width, light.width), middleOf(i / light.width, light.height));
        const auto share =
            static_cast<float>(std::sqrt(1 - (direction.y * direction.y)) * pi / 2 / (light.width * light.height));
        const std::array<float, 9> harmonics = harmonicsAt(direction);
        for (size_t k = 0; k < sums.size(); ++k)
            sums[k] += std::bit_cast<vec4>(light.texels[i] * (share * factors[k] * harmonics[k]));
    }
    return sums;
}

} // namespace

vec2 panoramaPoint(const vec3& direction) {
    const dvec3 d = direction;
    return {(std::atan2(d.z, d.x) / (2 * pi)) + 0.5, std::atan2(std::sqrt((d.x * d.x) + (d.z * d.z)), d.y) / pi};
}

std::array<float, 9> harmonicsAt(const vec3& direction) {
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    return {1, y, z, x, x * y, y * z, (3 * z * z) - 1, x * z, (x * x) - (y * y)};
}

Result<Environment> Environment::of(const Image& image) {
    Panorama source;
    Pyramid pyramid;
    if (!readImage(image, source)) return outOfMemory();
    for (uint32_t level = 0; level < pyramid.size(); ++level) {
        if (!resample(level == 0 ? source : pyramid[level - 1], width >> level, pyramid[level])) return outOfMemory();
    }
    Environment environment;
    for (uint32_t level = 0; level < levelCount; ++level) {
        if (!blur(pyramid, level, environment.levels[level])) return outOfMemory();
    }
    environment.irradiance = irradianceOf(pyramid[3]);
    return environment;
}

} // namespace fwgl
