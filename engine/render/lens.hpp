#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct Lens {
    dmat4 toEye{1};
    dmat4 projection{1};
    bool orthographic = false;
    double near = 0;
    double far = 0;

    /// The ray through a point of the picture, from (-1, -1) at its bottom left to (1, 1), in the world.
    [[nodiscard]] Ray rayThrough(const dvec2& point) const;
};

/// With `camera` 0 it is that of the scene's active camera, and with none of those it shows all of the scene, from the
/// front, a little above and to the right. The scene's spaces must be up to date. The scale of a camera and of its
/// ancestors moves it, but does not stretch the picture.
Result<Lens> lensOf(World& world, Slot scene, Slot camera, double canvasAspect);

/// In perspective, `halfSize` is that of the view at a distance of 1.
dmat4 projectionOf(const dvec2& halfSize, double near, double far, bool isOrthographic);

/// A row's matrix as a whole 4 x 4.
dmat4 matrixOf(const Affine& affine);

} // namespace fwgl
