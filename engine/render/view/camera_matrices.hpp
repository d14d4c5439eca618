#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct CameraMatrices {
    dmat4 toEye{1};
    dmat4 projection{1};
    bool orthographic = false;
    double near = 0;
    double far = 0;
    Handle layers; ///< Those that it sees, in World::layerLists.

    /// The world-space ray through a point in NDC, from (-1, -1) at the bottom left to (1, 1).
    [[nodiscard]] Ray rayThrough(const dvec2& point) const;
};

/// A `camera` of 0 means the scene's active camera. If there is none, the view frames the whole scene from the front, a
/// little above and to the right. The scene's spaces must be up to date. Scale on a camera or its ancestors moves it,
/// but does not stretch the image.
Result<CameraMatrices> cameraMatricesOf(World& world, Slot scene, Slot camera, double canvasAspect);

/// In perspective, `halfSize` is that of the view at a distance of 1.
dmat4 projectionMatrix(const dvec2& halfSize, double near, double far, bool isOrthographic);

} // namespace fwgl
