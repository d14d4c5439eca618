#include "ai/vision/sight.hpp"

#include "ai/vision/shadow.hpp"

namespace fwgl::vision {
namespace {

/// Whether the line from `start` to `start + way` comes within `slack` of the box.
bool crosses(const Box& box, const dvec3& start, const dvec3& way, double slack) {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - slack - start[axis];
        const double high = box.max[axis] + slack - start[axis];
        if (way[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, std::min(low / way[axis], high / way[axis]));
        leaves = std::min(leaves, std::max(low / way[axis], high / way[axis]));
    }
    return enters <= leaves;
}

} // namespace

bool Cone::holds(const dvec3& point) const {
    const dvec3 way = point - eye;
    const double level = std::sqrt((way.x * way.x) + (way.z * way.z));
    if (!isUsable(way) || level > distance || std::abs(way.y) > distance) return false;
    const auto [sin, cos] = sinCosDegrees(heading);
    const double ahead = (way.x * sin) + (way.z * cos);
    const SinCos low = sinCosDegrees(lowest());
    const SinCos high = sinCosDegrees(highest());
    return ahead >= (level * sinCosDegrees(angle / 2).cos) - slack() && way.y * low.cos >= level * low.sin &&
           way.y * high.cos <= level * high.sin;
}

bool sees(const Cone& cone, Blockers blockers, const dvec3& point) {
    if (!cone.holds(point)) return false;
    const dvec3 way = point - cone.eye;
    const double slack = cone.slack();
    const auto isOnTheWay = [&](const Box& box) { return crosses(box, cone.eye, way, slack); };
    const auto hides = [&](const Triangle& triangle) {
        const std::optional<Shadow> shadow = Shadow::of(relativeTo(cone.eye, triangle), slack);
        return shadow && shadow->covers(way);
    };
    return std::ranges::none_of(blockers, [&](const Blocker* blocker) { return blocker->search(isOnTheWay, hides); });
}

} // namespace fwgl::vision
