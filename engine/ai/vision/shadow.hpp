// What one triangle hides. Sight and the drawing both ask this, which is why they agree. Points are relative to the
// eye.
#pragma once

#include <optional>

#include "ai/vision/blocker.hpp"

namespace fwgl::vision {

/// Its inside is where `heightOf` is positive.
struct Plane {
    dvec3 normal;
    double offset = 0;

    [[nodiscard]] double heightOf(const dvec3& point) const { return glm::dot(normal, point) + offset; }
};

using Corners = std::array<dvec3, 3>;

inline Corners relativeTo(const dvec3& eye, const Triangle& triangle) {
    return {dvec3(triangle[0]) - eye, dvec3(triangle[1]) - eye, dvec3(triangle[2]) - eye};
}

/// The plane of a triangle and the three from the eye through its edges. What is inside all four is hidden.
struct Shadow {
    std::array<Plane, 4> planes;
    /// Of the triangle's front, at length 1.
    dvec3 normal;
    bool facesEye;

    /// A point must be more than `slack` behind the triangle, so that a surface does not hide itself. One that is
    /// seen edge on has no shadow.
    static std::optional<Shadow> of(const Corners& corners, double slack) {
        const auto& [a, b, c] = corners;
        const dvec3 across = glm::cross(b - a, c - a);
        const double length = glm::length(across);
        if (length == 0) return {};
        const dvec3 normal = across / length;
        const double depth = glm::dot(normal, a);
        if (std::abs(depth) <= slack) return {};
        const double side = depth > 0 ? 1 : -1;
        const auto through = [side](const dvec3& from, const dvec3& to) {
            return Plane{glm::normalize(glm::cross(from, to)) * side};
        };
        const Plane behind{normal * side, -std::abs(depth) - slack};
        return Shadow{{behind, through(a, b), through(b, c), through(c, a)}, normal, depth < 0};
    }

    /// Its edges count as inside, so that no ray slips between two triangles.
    [[nodiscard]] bool covers(const dvec3& point) const {
        const double rounding = -1e-12 * glm::length(point);
        return std::ranges::all_of(planes, [&](const Plane& plane) { return plane.heightOf(point) >= rounding; });
    }
};

} // namespace fwgl::vision
