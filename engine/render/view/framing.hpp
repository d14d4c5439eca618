// Where a camera must stand for a subtree to fill its picture.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct FramingRequest {
    dvec3 back;    ///< The direction from the subject to the camera, in world space.
    dvec3 up;      ///< The camera's up vector, of length 1.
    dvec2 tanHalf; ///< Of the horizontal and vertical fields of view.
    Box extra;     ///< Geometry that the graph does not hold, such as water. It may be empty.
    Slot camera = 0;
    bool turntable = false; ///< Whether it must still fit as the camera orbits about `up`.
    bool recenter = false;  ///< Whether the camera may look beside the centre, to even out the margins.
    bool isOrthographic = false;
};

struct Framing {
    dvec3 center{0};     ///< Of the bounding box, unless it is recentred. With no geometry, it is the node's origin.
    double radius = 0;   ///< Of the bounding sphere about `center`.
    double distance = 0; ///< From `center` to a perspective camera.
    dvec2 halfSize{0};   ///< Of an orthographic camera's view.
};

/// Fits the view to the vertices in their present pose. Hidden descendants do not count, nor does what the camera
/// carries.
Result<Framing> frameSubtree(const World& world, Slot top, const FramingRequest& request);

} // namespace fwgl
