// Rays against what a scene shows. Lines and points have no surface to meet, and a custom shader's changes are not
// seen.
#pragma once

#include "render/view.hpp"

namespace fwgl {

/// In the world.
struct Hit {
    Slot node = 0; ///< 0 if there is none.
    dvec3 point{0};
    dvec3 normal{0}; ///< Smooth where the mesh is, and on the side that the ray came from.
    dvec2 uv{0};
    double distance = 0;
    uint32_t triangle = 0;
};

/// The ray's direction must have length 1. It passes sprites and labels, which face nothing without a camera.
Result<Hit> castRay(World& world, Slot scene, const Ray& ray);

/// `point` is in parts of the picture, from its top left.
Result<Hit> pick(World& world, const Shot& shot, const dvec2& point);

} // namespace fwgl
