#pragma once

#include "core/warnings.hpp"
#include "formats/document.hpp"
#include "scene/world.hpp"

namespace fwgl {

enum class Primitives : uint8_t { byMeasures, asMeshes };

/// The records of a scene, or of a new scene with this one node in it. They point at the engine's own meshes and
/// images, so they are good only until those change. An image that cannot be had is a warning.
Result<Document> capture(World& world, Slot top, Primitives primitives, Warnings& warnings);

} // namespace fwgl
