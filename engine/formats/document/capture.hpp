#pragma once

#include "core/warnings.hpp"
#include "formats/document/document.hpp"
#include "scene/world.hpp"

namespace fwgl {

enum class PrimitiveExport : uint8_t { asParameters, asMeshes };

/// A file that the component with this key refers to.
struct NamedFile {
    uint32_t key = 0;
    std::shared_ptr<FileRecord> file;
};

/// Converts a scene, or one subtree in a new scene, to a Document. The records point at the engine's own meshes and
/// images, so they are valid only until those change. An unavailable image is a warning.
/// @param files Sorted by key.
Result<Document> capture(World& world, Slot top, PrimitiveExport primitives, Warnings& warnings,
                         std::span<const NamedFile> files = {});

} // namespace fwgl
