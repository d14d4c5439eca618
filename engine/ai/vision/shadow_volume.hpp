// The volume that one triangle occludes. The line-of-sight test and the floor's beam tracing both use it, so they
// agree. Points are relative to the eye.
#pragma once

#include <optional>

#include "ai/vision/occluder.hpp"

namespace fwgl::vision {

/// The inside is where `signedDistance` is positive.
struct Plane {
    dvec3 normal;
    double offset = 0;

    [[nodiscard]] double signedDistance(const dvec3& point) const { return glm::dot(normal, point) + offset; }
};

using EyeTriangle = std::array<dvec3, 3>;

inline EyeTriangle relativeTo(const dvec3& eye, const Triangle& triangle) {
    return {dvec3(triangle[0]) - eye, dvec3(triangle[1]) - eye, dvec3(triangle[2]) - eye};
}

/// Bounded by the triangle's plane and the three planes from the eye through its edges.
struct ShadowVolume {
    std::array<Plane, 4> planes;
    /// The unit normal of the triangle's front face.
    dvec3 normal;
    bool facesEye;

    /// The volume starts `tolerance` behind the triangle, so that a surface does not occlude itself. A triangle that is
    /// seen edge-on has none.
    static std::optional<ShadowVolume> of(const EyeTriangle& corners, double tolerance) {
        const auto& [a, b, c] = corners;
        const dvec3 across = glm::cross(b - a, c - a);
        const double length = glm::length(across);
        if (length == 0) return {};
        const dvec3 normal = across / length;
        const double depth = glm::dot(normal, a);
        if (std::abs(depth) <= tolerance) return {};
        const double side = depth > 0 ? 1 : -1;
        const auto through = [side](const dvec3& from, const dvec3& to) {
            return Plane{glm::normalize(glm::cross(from, to)) * side};
        };
        const Plane behind{normal * side, -std::abs(depth) - tolerance};
        return ShadowVolume{{behind, through(a, b), through(b, c), through(c, a)}, normal, depth < 0};
    }

    /// The boundary counts as inside, so that no ray slips between two triangles.
    [[nodiscard]] bool contains(const dvec3& point) const {
        const double epsilon = -1e-12 * glm::length(point);
        return std::ranges::all_of(planes, [&](const Plane& plane) { return plane.signedDistance(point) >= epsilon; });
    }
};

} // namespace fwgl::vision
