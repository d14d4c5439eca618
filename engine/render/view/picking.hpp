// Ray casting and picking against what is visible. It ignores the effects of custom shaders.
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
    uint32_t triangle = 0; ///< Or the line segment, or the point.
};

/// Which lines and points are picked.
enum class Marks : uint8_t { none, all, interactive };

/// Which objects are met.
struct RayFilter {
    Slot within = 0;  ///< Only this node and its descendants.
    Slot ignored = 0; ///< Not this node, nor its descendants.
    bool onlyPickable = false;
    /// Interactive marks have a listener or a cursor, or are inside a node that has.
    Marks marks = Marks::none;
    double tolerance = 0; ///< How far from a mark's edge the pointer may be, in CSS pixels.
};

/// The ray's direction must be normalised. It ignores billboards (sprites and labels), which need a camera to face.
Result<RayHit> castRay(World& world, Slot scene, const Ray& ray, const RayFilter& filter = {});

/// `point` runs from 0 to 1 across the viewport, from its top left.
Result<RayHit> pick(World& world, const ViewSettings& viewSettings, const dvec2& point, const RayFilter& filter = {});

} // namespace fwgl
