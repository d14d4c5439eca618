#include "ai/vision/view_cone.hpp"

#include "ai/vision/shadow_volume.hpp"

namespace fwgl::vision {
namespace {

/// The slab test: whether the segment from `start` to `start + direction` comes within `tolerance` of the box.
bool segmentHitsBox(const Box& box, const dvec3& start, const dvec3& direction, double tolerance) {
    double tMin = 0;
    double tMax = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - tolerance - start[axis];
        const double high = box.max[axis] + tolerance - start[axis];
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        tMin = std::max(tMin, std::min(low / direction[axis], high / direction[axis]));
        tMax = std::min(tMax, std::max(low / direction[axis], high / direction[axis]));
    }
    return tMin <= tMax;
}

} // namespace

bool ViewCone::contains(const dvec3& point) const {
    const dvec3 direction = point - eye;
    const double horizontal = std::sqrt((direction.x * direction.x) + (direction.z * direction.z));
    if (!isUsable(direction) || horizontal > distance || std::abs(direction.y) > distance) return false;
    const auto [sin, cos] = sinCosDegrees(heading);
    const double forward = (direction.x * sin) + (direction.z * cos);
    const SinCos low = sinCosDegrees(minElevation());
    const SinCos high = sinCosDegrees(maxElevation());
    return forward >= (horizontal * sinCosDegrees(angle / 2).cos) - tolerance() &&
           direction.y * low.cos >= horizontal * low.sin && direction.y * high.cos <= horizontal * high.sin;
}

bool isVisible(const ViewCone& cone, Occluders occluders, const dvec3& point) {
    if (!cone.contains(point)) return false;
    const dvec3 direction = point - cone.eye;
    const double tolerance = cone.tolerance();
    const auto hitsBox = [&](const Box& box) { return segmentHitsBox(box, cone.eye, direction, tolerance); };
    const auto occludes = [&](const Triangle& triangle) {
        const std::optional<ShadowVolume> shadow = ShadowVolume::of(relativeTo(cone.eye, triangle), tolerance);
        return shadow && shadow->contains(direction);
    };
    return std::ranges::none_of(occluders,
                                [&](const Occluder* occluder) { return occluder->traverse(hitsBox, occludes); });
}

} // namespace fwgl::vision
