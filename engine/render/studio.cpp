#include "render/studio.hpp"

#include "core/color_space.hpp"
#include "geometry/mesh.hpp"
#include "render/environment_map.hpp"

namespace fwgl {
namespace {

/// A rectangular light that faces the origin. Angles are in degrees, and the azimuth goes from +Z toward +X.
struct Softbox {
    float azimuth;
    float elevation;
    vec2 halfSize; ///< At a distance of 1.
    float radiance;
};

/// A light on every side keeps an object's colours true as the camera orbits it. They are small and bright, so that
/// even a dielectric, which reflects 4%, shows highlights.
constexpr std::array<Softbox, 7> softboxes = {{
    {-42, 32, {0.12F, 0.1F}, 36},
    {56, 28, {0.07F, 0.17F}, 36},
    {138, 32, {0.12F, 0.1F}, 36},
    {-124, 28, {0.07F, 0.17F}, 36},
    {7, 17, {0.17F, 0.085F}, 11},
    {-173, 17, {0.17F, 0.085F}, 11},
    {0, 80, {0.3F, 0.1F}, 7},
}};

/// A pale floor, which fills in shadows from below, and dark walls, which give metals their contrast.
float backdropRadiance(float height) {
    const float floor = glm::mix(0.6F, 0.24F, glm::smoothstep(-0.8F, -0.1F, height));
    return glm::mix(floor, 0.1F, glm::smoothstep(-0.14F, -0.04F, height));
}

/// With the light that it spills on the wall around it.
float softboxRadiance(const Softbox& box, const vec3& local) {
    constexpr float edge = 0.025F;
    const float spill = glm::smoothstep(0.8F, 1.0F, local.z);
    if (spill == 0) return 0;
    const vec2 inside = box.halfSize - (glm::abs(vec2(local)) / local.z);
    return (box.radiance * glm::smoothstep(-edge, edge, inside.x) * glm::smoothstep(-edge, edge, inside.y)) +
           (0.55F * spill * spill * spill);
}

} // namespace

Status makeStudio(Assets& assets, Slot image) {
    constexpr uint32_t width = 512;
    constexpr uint32_t height = width / 2;
    Buffer<uint32_t> radiance;
    Buffer<std::byte> pixels;
    if (!radiance.reserve(size_t{width} * height) || !pixels.reserve(size_t{width} * height * 4)) return outOfMemory();
    std::array<mat3, softboxes.size()> bases{};
    for (size_t i = 0; i < bases.size(); ++i) {
        const dvec3 axis = equirectDirection((270 - softboxes[i].azimuth) / 360, (90 - softboxes[i].elevation) / 180);
        bases[i] = basisAlong(axis, {0, 1, 0});
    }
    std::array<vec3, width> equator{};
    for (uint32_t x = 0; x < width; ++x) equator[x] = equirectDirection((x + 0.5) / width, 0.5);
    for (uint32_t y = 0; y < height; ++y) {
        const vec3 meridian = equirectDirection(0.5, (y + 0.5) / height);
        for (uint32_t x = 0; x < width; ++x) {
            const vec3 direction = (equator[x] * meridian.x) + vec3(0, meridian.y, 0);
            float light = backdropRadiance(direction.y);
            for (size_t i = 0; i < bases.size(); ++i) light += softboxRadiance(softboxes[i], direction * bases[i]);
            radiance.pushReserved(packRgb9e5(vec3(light)));
            const auto grey = static_cast<std::byte>(toColorByte(static_cast<float>(toSrgb(double{light}))));
            for (const std::byte channel : {grey, grey, grey, std::byte{UINT8_MAX}}) pixels.pushReserved(channel);
        }
    }
    FWGL_TRY(assets.finishImage(image, width, height, std::move(pixels)));
    assets.images[image].radiance = std::move(radiance);
    return {};
}

} // namespace fwgl
