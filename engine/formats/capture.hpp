#pragma once

#include "core/warnings.hpp"
#include "formats/document.hpp"
#include "scene/world.hpp"

namespace fwgl {

enum class Primitives : uint8_t { byMeasures, asMeshes };

/// A file that the components with this key name.
struct NamedFile {
    uint32_t key = 0;
    std::shared_ptr<FileRecord> file;
};

/// The records of a scene, or of a new scene with this one node in it. They point at the engine's own meshes and
/// images, so they are good only until those change. An image that cannot be had is a warning.
/// @param files By rising key.
Result<Document> capture(World& world, Slot top, Primitives primitives, Warnings& warnings,
                         std::span<const NamedFile> files = {});

} // namespace fwgl
