#include "render/environment_map.hpp"

#include "core/color_space.hpp"
#include "core/memory.hpp"
#include "core/simd.hpp"

namespace fwgl {
namespace {

using simd::Float4;

constexpr double pi = std::numbers::pi;

struct EquirectImage {
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer<Float4> texels;

    [[nodiscard]] bool reserve(uint32_t across, uint32_t down) {
        width = across;
        height = down;
        return texels.reserve(size_t{across} * down);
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

vec3 radianceAt(const Image& image, size_t texel) {
    if (!image.radiance.empty()) return unpackRgb9e5(image.radiance[texel]);
    const auto channel = [&](size_t k) {
        return srgbByteToLinear(static_cast<uint8_t>(image.pixels[(texel * 4) + k]));
    };
    return {channel(0), channel(1), channel(2)};
}

/// One texel of the image, box-filtered down to a smaller size.
vec3 averageAt(const Image& image, const glm::uvec2& texel, const glm::uvec2& size) {
    const glm::uvec2 whole(image.width, image.height);
    const glm::uvec2 start = texel * whole / size;
    const glm::uvec2 end = (texel + 1U) * whole / size;
    vec3 sum(0);
    for (size_t y = start.y; y < end.y; ++y) {
        for (size_t x = start.x; x < end.x; ++x) sum += radianceAt(image, (y * whole.x) + x);
    }
    return sum / static_cast<float>((end.x - start.x) * (end.y - start.y));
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

/// The first two levels' lobes are no wider than their texels.
constexpr uint32_t sampleCountOf(uint32_t level) { return level < 2 ? 0 : 12U << level; }

/// The texels of a row differ by a rotation about Y, which only shifts u, so they share their samples.
void prefilterRow(const MipPyramid& pyramid, uint32_t level, uint32_t y, Buffer<uint32_t>& filtered) {
    const EquirectImage& unfiltered = pyramid[level];
    std::array<GgxSample, sampleCountOf(EnvironmentMap::levelCount - 1)> storage;
    const std::span samples = std::span(storage).first(sampleCountOf(level));
    const auto count = static_cast<uint32_t>(samples.size());
    const double t = level / (EnvironmentMap::levelCount - 1.0);
    const dmat3 basis = basisAlong(equirectDirection(0, texelCenter(y, unfiltered.height)), {0, 1, 0});
    for (uint32_t i = 0; i < count; ++i) samples[i] = importanceSampleGgx(i, count, t * t * t, basis);
    for (uint32_t x = 0; x < unfiltered.width; ++x) {
        Float4 sum = count == 0 ? unfiltered.texels[(size_t{y} * unfiltered.width) + x] : Float4{};
        float total = count == 0 ? 1 : 0;
        for (const GgxSample& sample : samples) {
            if (sample.weight == 0) break;
            sum += pyramid[sample.level].at(sample.point.x + texelCenter(x, unfiltered.width), sample.point.y) *
                   sample.weight;
            total += sample.weight;
        }
        filtered.pushReserved(packRgb9e5(vec3(sum[0], sum[1], sum[2]) / total));
    }
}

/// Projects irradiance onto spherical harmonics, after Ramamoorthi and Hanrahan. Each factor is a basis function's
/// constant squared, times its band's coefficient of the cosine lobe.
std::array<vec4, 9> irradianceOf(const EquirectImage& light) {
    static constexpr std::array<float, 9> factors = {1, 2, 2, 2, 3.75F, 3.75F, 0.3125F, 3.75F, 0.9375F};
    std::array<vec4, 9> sums{};
    for (uint32_t i = 0; i < light.texels.size(); ++i) {
        const vec3 direction =
            equirectDirection(texelCenter(i % light.width, light.width), texelCenter(i / light.width, light.height));
        const auto fraction =
            static_cast<float>(std::sqrt(1 - (direction.y * direction.y)) * pi / 2 / (light.width * light.height));
        const std::array<float, 9> harmonics = shBasis(direction);
        for (size_t k = 0; k < sums.size(); ++k)
            sums[k] += std::bit_cast<vec4>(light.texels[i] * (fraction * factors[k] * harmonics[k]));
    }
    return sums;
}

} // namespace

/// Each image is filled a row at a time, so its size tells how far the work has got.
struct EnvironmentFilter {
    EquirectImage source; ///< Linear, and box-filtered down by an integer factor if the image is larger than needed.
    MipPyramid pyramid;
};

namespace {

bool reserveAll(const Image& image, EnvironmentMap& map) {
    constexpr uint32_t width = EnvironmentMap::width;
    const uint32_t step = std::max(std::min(image.width, image.height * 2) / width, 1U);
    map.mirrorLevels = std::min(static_cast<uint32_t>(std::bit_width(step)) - 1, EnvironmentMap::maxMirrorLevels);
    map.filter = std::make_shared<EnvironmentFilter>();
    bool hasRoom = map.filter->source.reserve(image.width / step, image.height / step);
    for (uint32_t i = 0; i < map.filter->pyramid.size(); ++i)
        hasRoom = hasRoom && map.filter->pyramid[i].reserve(width >> i, width / 2 >> i);
    for (uint32_t i = 0; i < map.mirrorLevels + EnvironmentMap::levelCount; ++i) {
        const size_t across = width << map.mirrorLevels >> i;
        hasRoom = hasRoom && map.levels[i].reserve(across * across / 2);
    }
    return hasRoom;
}

/// Adds a row to the first unfinished image of those that are read from the file's pixels. Returns how many texels it
/// read, or 0 if all are finished.
size_t readRow(const Image& image, EnvironmentMap& map) {
    for (uint32_t level = 0; level < map.mirrorLevels; ++level) {
        const uint32_t width = EnvironmentMap::width << (map.mirrorLevels - level);
        const auto y = static_cast<uint32_t>(map.levels[level].size() / width);
        if (y == width / 2) continue;
        for (uint32_t x = 0; x < width; ++x)
            map.levels[level].pushReserved(packRgb9e5(averageAt(image, {x, y}, {width, width / 2})));
        return size_t{image.width} * image.height * 2 / width;
    }
    EquirectImage& source = map.filter->source;
    const auto y = static_cast<uint32_t>(source.texels.size() / source.width);
    if (y == source.height) return 0;
    for (uint32_t x = 0; x < source.width; ++x)
        source.texels.pushReserved(
            std::bit_cast<Float4>(vec4(averageAt(image, {x, y}, {source.width, source.height}), 0)));
    return size_t{image.width} * image.height / source.height;
}

/// The same for the pyramid, and then the prefiltered levels.
size_t filterRow(EnvironmentMap& map) {
    MipPyramid& pyramid = map.filter->pyramid;
    for (uint32_t level = 0; level < pyramid.size(); ++level) {
        EquirectImage& to = pyramid[level];
        const auto y = static_cast<uint32_t>(to.texels.size() / to.width);
        if (y == to.height) continue;
        const EquirectImage& from = level == 0 ? map.filter->source : pyramid[level - 1];
        for (uint32_t x = 0; x < to.width; ++x)
            to.texels.pushReserved(from.at(texelCenter(x, to.width), texelCenter(y, to.height)));
        return to.width;
    }
    for (uint32_t level = 0; level < EnvironmentMap::levelCount; ++level) {
        Buffer<uint32_t>& filtered = map.levels[map.mirrorLevels + level];
        const auto y = static_cast<uint32_t>(filtered.size() / pyramid[level].width);
        if (y == pyramid[level].height) continue;
        prefilterRow(pyramid, level, y, filtered);
        return size_t{pyramid[level].width} * (sampleCountOf(level) + 1);
    }
    return 0;
}

} // namespace

dvec3 equirectDirection(double u, double v) {
    const SinCos azimuth = sinCosDegrees((u * 360) - 180);
    const SinCos down = sinCosDegrees(v * 180);
    return {azimuth.cos * down.sin, down.cos, azimuth.sin * down.sin};
}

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

Result<bool> filterEnvironment(Assets& assets, Slot slot, size_t budget) {
    Image& image = assets.images[slot];
    if (image.environment && !image.environment->filter) return true;
    FWGL_TRY(assets.loadPixels(slot));
    // The page may be decoding it again. The frame is then drawn anew when it has.
    if (image.pixels.empty()) return false;
    if (!image.environment) {
        if (!ensureReserve()) return outOfMemory();
        auto started = std::make_shared<EnvironmentMap>();
        if (!reserveAll(image, *started)) return outOfMemory();
        image.environment = std::move(started);
    }
    EnvironmentMap& map = *image.environment;
    for (size_t spent = 0; spent < budget;) {
        size_t texels = readRow(image, map);
        if (texels == 0) texels = filterRow(map);
        spent += texels;
        if (texels > 0) continue;
        map.irradiance = irradianceOf(map.filter->pyramid[3]);
        map.filter.reset();
        if (image.isHeldByPage) image.pixels = {};
        return true;
    }
    return false;
}

} // namespace fwgl
