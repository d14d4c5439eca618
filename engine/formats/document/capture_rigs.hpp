#pragma once

#include "formats/document/document.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// Adds the skins, morph weights and models' clips of the subtree `top`, as they are bound now. Clips go to the record
/// of the node that plays them, and all else to the root's. Bones that are outside `top` are added beside it.
/// @param nodes The node of each of the document's records, or 0.
Status captureRigs(World& world, Slot top, std::span<const Slot> nodes, Document& document);

} // namespace fwgl
