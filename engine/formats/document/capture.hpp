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

/// The last step of `capture`. Adds the skins, morph weights and models' clips of the subtree `top`, as they are bound
/// now. Clips go to the record of the node that plays them, and all else to the root's. Bones that are outside `top`
/// are added beside it.
/// @param nodes The node of each of the document's records, or 0.
Status captureRigs(World& world, Slot top, std::span<const Slot> nodes, Document& document);

} // namespace fwgl
