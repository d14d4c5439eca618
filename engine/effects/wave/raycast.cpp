#include "effects/wave/raycast.hpp"

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// A step is this fraction of the distance marched, which is about the size of the cells that are drawn there.
constexpr double strideGrowth = 1.0 / 200;
constexpr int bisections = 40;

/// Shortens the ray to the part that is inside a box around the origin.
void clip(Segment& ray, const dvec3& half) {
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0) {
            if (std::abs(ray.origin[axis]) > half[axis]) ray.near = HUGE_VAL;
            continue;
        }
        const double middle = -ray.origin[axis] / ray.direction[axis];
        const double reach = half[axis] / std::abs(ray.direction[axis]);
        ray.near = std::max(ray.near, middle - reach);
        ray.far = std::min(ray.far, middle + reach);
    }
}

} // namespace

std::optional<WaterHit> raycast(const WaterSurface& surface, Segment ray, double minStride) {
    const dvec3 half(surface.size.x / 2, surface.maxDisplacement().y + minStride, surface.size.y / 2);
    clip(ray, half);
    if (!(ray.near < ray.far)) return {};
    // Distances are measured from the box, so that they stay precise for a ray that starts far away.
    const double speed = glm::length(ray.direction);
    const dvec3 entry = ray.origin + ray.direction * ray.near;
    const auto pointAt = [&](double along) { return glm::clamp(entry + ray.direction * (along / speed), -half, half); };
    const auto sampleAt = [&](const dvec3& p) { return surface.sample({p.x, p.z}, p.y).value_or(WaterSample()); };
    const auto isUnder = [&](double along) { return pointAt(along).y < sampleAt(pointAt(along)).position.y; };

    const double end = std::min((ray.far - ray.near) * speed, 2 * glm::length(half));
    const bool startsUnder = isUnder(0);
    double before = 0;
    double after = 0;
    while (isUnder(after) == startsUnder) {
        if (after >= end) return {};
        before = after;
        after = std::min(after + std::max(minStride, after * strideGrowth), end);
    }
    for (int i = 0; i < bisections; ++i)
        (isUnder((before + after) / 2) == startsUnder ? before : after) = (before + after) / 2;

    const dvec3 inAir = pointAt(startsUnder ? after : before);
    const WaterSample air = sampleAt(inAir);
    const bool hitsCeiling = air.ceiling && *air.ceiling - inAir.y < inAir.y - air.position.y;
    return WaterHit{ray.near + after / speed,
                    hitsCeiling ? air.ceilingNormal : sampleAt(pointAt(startsUnder ? before : after)).normal};
}

} // namespace fwgl::wave
