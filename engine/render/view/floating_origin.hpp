// Keeps each space's origin near the camera, so that a scene far from the world's origin is drawn precisely.
#pragma once

#include "render/view/camera_matrices.hpp"

namespace fwgl {

/// Within this distance of an origin, a float's rounding is less than 0.0003 units.
constexpr double preciseDistance = 4096;

/// Moves the origins whose rounding errors could show from this camera. True if there were any.
bool recenterSpaces(World& world, Slot scene, const CameraMatrices& camera);

} // namespace fwgl
