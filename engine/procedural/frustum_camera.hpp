// Finds and names the camera that a frustum follows. Once found, it stays bound, however it is renamed or moved.
#pragma once

#include "scene/world.hpp"

namespace fwgl::procedural {

/// 0 if it has none, or if that has been deleted.
Slot cameraOf(World& world, Slot frustum);
/// Sets `cameraName` to the camera's id, or to `#2` for the second camera of the tree if that would find another.
void nameCamera(World& world, Slot frustum);
/// See ShapeBuilder::redirect.
void redirectCameras(World& world, Slot original, Slot copy);

} // namespace fwgl::procedural
