#pragma once

#include "ai/vision/shadow.hpp"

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

    /// The part inside a plane, which has at most one corner more. Corners within `rounding` of the plane are on it,
    /// so that cutting twice along one line leaves no sliver.
    [[nodiscard]] Polygon inside(const Plane& plane, double rounding) const {
        std::array<double, capacity> heights{};
        bool keepsAny = false;
        for (size_t i = 0; i < count; ++i) {
            const double height = plane.heightOf(corners[i]);
            heights[i] = std::abs(height) > rounding ? height : 0;
            keepsAny = keepsAny || heights[i] > 0;
        }
        Polygon kept;
        for (size_t i = 0; keepsAny && i < count; ++i) {
            const size_t next = i + 1 == count ? 0 : i + 1;
            if (heights[i] >= 0) kept.add(corners[i]);
            if (heights[i] * heights[next] < 0)
                kept.add(glm::mix(corners[i], corners[next], heights[i] / (heights[i] - heights[next])));
        }
        return kept;
    }
};

/// Whether one of the planes has all the points outside it, or on it.
inline bool areApart(std::span<const Plane> planes, std::span<const dvec3> points, double rounding) {
    return std::ranges::any_of(planes, [&](const Plane& plane) {
        return std::ranges::all_of(points, [&](const dvec3& point) { return plane.heightOf(point) <= rounding; });
    });
}

} // namespace fwgl::vision
