#pragma once

#include "core/warnings.hpp"
#include "formats/xml_writer/addresses.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// The scene in FWGL's own dialect. If it was read from that, this is its text with as few edits as will do.
/// What the dialect cannot hold is named in the warnings.
Result<Buffer<char>> writeScene(World& world, Slot scene, const Addresses& addresses, Warnings& warnings);

} // namespace fwgl
