// The references in a Declaration's words. The words stay as they were typed, and are spelled anew for whoever reads
// them.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Gives it the unbound references that its words have, in place of any others.
Status readReferences(const Declaration& declaration);

/// Its words, with each reference naming its node in a file that holds the subtree of `top`.
Result<std::string> spellWords(World& world, Slot top, Slot owner, const Declaration& declaration, Warnings& warnings);

} // namespace fwgl
