// Ray casting and picking against visible triangles. It ignores lines, points and the effects of custom shaders.
#pragma once

#include "render/view/view.hpp"

namespace fwgl {

/// In world space.
struct RayHit {
    Slot node = 0; ///< 0 if there is none.
    dvec3 point{0};
    dvec3 normal{0}; ///< Interpolated from the vertices, and on the ray's side.
    dvec2 uv{0};
    double distance = 0;
    uint32_t triangle = 0;
};

/// The ray's direction must be normalised. It ignores billboards (sprites and labels), which need a camera to face.
Result<RayHit> castRay(World& world, Slot scene, const Ray& ray);

/// `point` runs from 0 to 1 across the viewport, from its top left.
Result<RayHit> pick(World& world, const ViewSettings& viewSettings, const dvec2& point);

} // namespace fwgl
