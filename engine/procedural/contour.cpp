#include "procedural/contour.hpp"

namespace fwgl::procedural {

bool isCrease(const dvec3& before, const dvec3& after, double creaseAngle) {
    // The margin keeps all the corners of a regular polygon alike.
    return glm::dot(before, after) < sinCosDegrees(creaseAngle).cos - 1e-6;
}

Result<Buffer<ContourPoint>> contourThrough(std::span<const dvec3> points, bool isClosed, double creaseAngle) {
    const size_t count = points.size();
    const size_t edges = isClosed ? count : count - 1;
    Buffer<ContourPoint> contour;
    if (!contour.reserve(edges * 2)) return outOfMemory();
    const auto edge = [&](size_t i) { return points[(i + 1) % count] - points[i % count]; };
    const auto rightOf = [](const dvec3& direction) { return dvec2(direction.y, -direction.x); };
    double length = 0;
    for (size_t i = 0; i <= edges; ++i) {
        const dvec3 before = edge(i > 0 || isClosed ? i + count - 1 : 0);
        const dvec3 after = i < edges || isClosed ? edge(i) : before;
        if (i > 0) length += glm::length(before);
        const dvec2 position(points[i % count]);
        const dvec3 in = normalizeOr(before, {1, 0, 0});
        const dvec3 out = normalizeOr(after, {1, 0, 0});
        if (isCrease(in, out, creaseAngle)) {
            if (i > 0) contour.pushReserved({position, rightOf(in), length, true});
            if (i < edges) contour.pushReserved({position, rightOf(out), length, false});
        } else {
            // Weighted by length, so that a long side stays flat beside a rounded corner.
            contour.pushReserved({position, rightOf(normalizeOr(before + after, out)), length, i > 0});
        }
    }
    for (ContourPoint& point : contour) point.along /= length;
    return contour;
}

} // namespace fwgl::procedural
