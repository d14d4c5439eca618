#pragma once

#include "ai/vision/blocker.hpp"

namespace fwgl::vision {

/// A field of view. Its sides are upright, however it is tilted. Angles are in degrees.
struct Cone {
    dvec3 eye{0};
    double heading = 0; ///< About +Y, from +Z toward +X.
    double pitch = 0;   ///< Above the level.
    double angle = 90;
    double verticalAngle = 180; ///< At 180 the pitch does not matter.
    double distance = 10;       ///< Over the ground, and also up and down.

    [[nodiscard]] double lowest() const { return edge(-1); }
    [[nodiscard]] double highest() const { return edge(1); }
    /// A length that does not count, and is more than the rounding of floats around here.
    [[nodiscard]] double slack() const { return (1e-5 * std::min(distance, 100.0)) + (5e-7 * glm::length(eye)); }
    [[nodiscard]] bool holds(const dvec3& point) const;

private:
    [[nodiscard]] double edge(double side) const {
        return verticalAngle >= 180 ? side * 90 : std::clamp(pitch + (side * verticalAngle / 2), -90.0, 90.0);
    }
};

/// Whether a point is in the cone, with no triangle between it and the eye.
bool sees(const Cone& cone, Blockers blockers, const dvec3& point);

/// Cuts out the parts of the blockers' gently sloping surfaces that `sees` is true of.
/// @param triangles Is given three corners for each, in the world, facing up.
Status paintFloor(const Cone& cone, Blockers blockers, Buffer<vec3>& triangles);

} // namespace fwgl::vision
