// The references in a declaration's `words`. Those stay as authored, and each reference is formatted again whenever
// they are read.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Replaces its references with the unbound ones parsed from its `words`.
Status readReferences(const ComponentDeclaration& declaration);

/// Its `words`, with each reference formatted for a file that holds the subtree of `top`.
Result<std::string> formatDeclaration(World& world, Slot top, Slot owner, const ComponentDeclaration& declaration,
                                      Warnings& warnings);

} // namespace fwgl
