#include "render/software/shadow_lookup.hpp"

#include "render/software/texture_cache.hpp"

namespace fwgl::software {
namespace {

size_t mapCountOf(const ShadowRow& shadow) {
    return static_cast<size_t>(std::ranges::count_if(shadow.tiles, [](const ShadowTile& t) { return t.side > 0; }));
}

/// A bilinear depth comparison, like a GPU's shadow sampler: 1 is fully lit. `point` is in texels, from the top left.
float sampleShadow(const Framebuffer& map, const vec2& point, float depth) {
    const vec2 corner = glm::floor(point - 0.5F);
    const auto at = [&](int right, int down) {
        const glm::ivec2 texel =
            glm::clamp(glm::ivec2(corner) + glm::ivec2(right, down), 0, static_cast<int>(map.width()) - 1);
        const size_t index = (static_cast<size_t>(texel.y) * map.width()) + static_cast<size_t>(texel.x);
        return depth <= map.depthAt(index) ? 1.0F : 0.0F;
    };
    const vec2 t = point - 0.5F - corner;
    return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

/// `scale` is a factor on the radius. Over that radius, depth changes by `rise` toward the light.
float percentageCloserFilter(const Framebuffer& map, const vec2& ndc, float depth, float radius, float scale,
                             float rise) {
    const vec2 center = ((vec2(ndc.x, -ndc.y) / 2.0F) + 0.5F) * static_cast<float>(map.width());
    const int taps = static_cast<int>(radius * 5) + 1;
    const int probes = std::max((taps / 3) + 1, 4);
    depth = std::min(depth + (rise / 2), 1.0F);
    float sum = sampleShadow(map, center, depth);
    const float coneDepth = 6 * rise * sum;
    vec2 direction(radius * scale, 0);
    int count = 1;
    for (; count < taps; ++count) {
        if (count == probes && std::min(sum, static_cast<float>(count) - sum) < 0.001F) break;
        const float distance = std::sqrt((static_cast<float>(taps - count) + 0.5F) / static_cast<float>(taps));
        sum += sampleShadow(map, center + (direction * distance), depth + (coneDepth * distance));
        direction = (direction * -0.7373689F) + (vec2(direction.y, -direction.x) * 0.6754903F);
    }
    return sum / static_cast<float>(count);
}

} // namespace

float shadowFactor(const Frame& frame, uint32_t light, std::span<const Framebuffer> maps, const vec3& position,
                   const vec3& normal) {
    for (uint32_t i = 0; i < light; ++i) maps = maps.subspan(mapCountOf(frame.shadowRows[i]));
    const ShadowRow& shadow = frame.shadowRows[light];
    const auto toLight = [&](const vec4& v) {
        const auto& [x, y, z] = shadow.toLight.rows;
        return vec3(glm::dot(x, v), glm::dot(y, v), glm::dot(z, v));
    };
    vec3 p = toLight({position, 1});
    vec3 n = toLight({normal, 0});
    size_t count = mapCountOf(shadow);
    if (count == faceCount) {
        const size_t face = cubeFaceOf(-p);
        p = toCubeFace(face, p);
        n = toCubeFace(face, n);
        maps = maps.subspan(face);
        count = 1;
    }
    const bool isPerspective = frame.lights[light].inverseRange >= 0;
    const float kernelTexel = std::clamp(-position.z * shadow.blurGrowth, shadow.finestTexel, shadow.coarsestTexel);
    for (size_t i = 0; i < count; ++i) {
        const ShadowProjection& projection = shadow.projections[i];
        const float scale = isPerspective ? 1 : kernelTexel / projection.texel;
        if (scale >= maxKernelScale) continue;
        const vec3 normalOffset = n * (1 + (((shadow.radius * scale) + 1) * glm::length(vec2(n))));
        vec3 moved = p + (normalOffset * projection.texel * (isPerspective ? std::abs(p.z) : 1));
        if (isPerspective && moved.z >= 0) break;
        if (isPerspective) moved = vec3(vec2(moved), 1) / -moved.z;
        const vec2 ndc = (vec2(moved) * projection.scale) + projection.offset;
        const float rise = shadow.radius * scale * projection.texel * (isPerspective ? moved.z : 1) * shadow.depthScale;
        if (std::max(std::abs(ndc.x), std::abs(ndc.y)) < shadow.extent)
            return percentageCloserFilter(maps[i], ndc, (moved.z * shadow.depthScale) + shadow.depthOffset,
                                          shadow.radius, scale, rise);
    }
    return 1;
}

} // namespace fwgl::software
