#pragma once

#include "ai/vision/occluder.hpp"

namespace fwgl::vision {

/// A character's field of view. Its side planes stay vertical at any pitch. Angles are in degrees.
struct ViewCone {
    dvec3 eye{0};
    double heading = 0; ///< About +Y, from +Z toward +X.
    double pitch = 0;   ///< Above the horizontal.
    double angle = 90;
    double verticalAngle = 180; ///< At 180 the pitch does not matter.
    double distance = 10;       ///< The horizontal range, which is also the vertical one.

    [[nodiscard]] double minElevation() const { return edge(-1); }
    [[nodiscard]] double maxElevation() const { return edge(1); }
    /// A negligible length that still exceeds the rounding error of floats at the eye's position.
    [[nodiscard]] double tolerance() const { return (1e-5 * std::min(distance, 100.0)) + (5e-7 * glm::length(eye)); }
    [[nodiscard]] bool contains(const dvec3& point) const;

private:
    [[nodiscard]] double edge(double side) const {
        return verticalAngle >= 180 ? side * 90 : std::clamp(pitch + (side * verticalAngle / 2), -90.0, 90.0);
    }
};

/// Whether a point is in the cone, with no triangle between it and the eye.
bool isVisible(const ViewCone& cone, Occluders occluders, const dvec3& point);

/// Finds the parts of the occluders' gently sloping surfaces for which `isVisible` is true.
/// @param triangles Gets three world-space vertices for each triangle, facing up.
Status traceVisibleFloor(const ViewCone& cone, Occluders occluders, Buffer<vec3>& triangles);

} // namespace fwgl::vision
