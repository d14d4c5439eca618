// The references in a component's attributes. Those stay as authored, and each reference is formatted again whenever
// they are read.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Replaces its references with the unbound ones parsed from its attributes.
Status readReferences(const Component& component);

/// A copy of its element, with each reference formatted for a file that holds the subtree of `top`.
Result<component::Element> formatComponent(World& world, Slot top, Slot owner, const Component& component,
                                           Warnings& warnings);

} // namespace fwgl
