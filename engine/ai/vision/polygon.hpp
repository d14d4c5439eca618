#pragma once

#include "ai/vision/shadow_volume.hpp"

namespace fwgl::vision {

/// A flat convex polygon, relative to the eye.
struct Polygon {
    static constexpr size_t capacity = 16;

    std::array<dvec3, capacity> corners{};
    size_t count = 0;

    [[nodiscard]] std::span<const dvec3> points() const { return {corners.data(), count}; }
    [[nodiscard]] bool empty() const { return count < 3; }

    void add(const dvec3& corner) {
        if (count < capacity) corners[count++] = corner;
    }

    /// Sutherland-Hodgman clipping: the part on the plane's positive side, which has at most one more corner. Corners
    /// within `epsilon` count as on the plane, so that clipping twice along one line leaves no sliver.
    [[nodiscard]] Polygon clip(const Plane& plane, double epsilon) const {
        std::array<double, capacity> distances{};
        bool keepsAny = false;
        for (size_t i = 0; i < count; ++i) {
            const double height = plane.signedDistance(corners[i]);
            distances[i] = std::abs(height) > epsilon ? height : 0;
            keepsAny = keepsAny || distances[i] > 0;
        }
        Polygon kept;
        for (size_t i = 0; keepsAny && i < count; ++i) {
            const size_t next = i + 1 == count ? 0 : i + 1;
            if (distances[i] >= 0) kept.add(corners[i]);
            if (distances[i] * distances[next] < 0)
                kept.add(glm::mix(corners[i], corners[next], distances[i] / (distances[i] - distances[next])));
        }
        return kept;
    }
};

/// Whether one of the planes is a separating plane: all the points are outside it, or on it.
inline bool isSeparated(std::span<const Plane> planes, std::span<const dvec3> points, double epsilon) {
    return std::ranges::any_of(planes, [&](const Plane& plane) {
        return std::ranges::all_of(points, [&](const dvec3& point) { return plane.signedDistance(point) <= epsilon; });
    });
}

} // namespace fwgl::vision
