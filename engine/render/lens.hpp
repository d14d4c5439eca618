#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct Lens {
    dmat4 toEye{1};
    dmat4 projection{1};
    bool orthographic = false;
};

/// The scale of the camera and of its ancestors moves it, but does not stretch the picture.
Result<Lens> lensOf(World& world, Slot camera, double canvasAspect);

/// A lens that shows all of a scene whose spaces are up to date, from the front, a little above and to the right.
Lens framingLens(World& world, Slot scene, double canvasAspect);

/// A row's matrix as a whole 4 x 4.
dmat4 matrixOf(const Affine& affine);

} // namespace fwgl
