// The attribute `without` of a <model> or an <override> lists the components and clips that a node inherits from the
// model's file, and that the scene removes: `body`, or `hinge#2` for the second of several.
#pragma once

#include "formats/xml/dom.hpp"
#include "scene/world.hpp"

namespace fwgl {

constexpr std::string_view withoutAttribute = "without";

/// Whether the list has the component, which is the `rank`th of its element in its model's file, from 1.
inline bool isListed(std::string_view list, const Component& component, int rank) {
    return indexOfWord(list, concat({component.name(), "#", rank})) >= 0 ||
           (rank == 1 && indexOfWord(list, component.name()) >= 0);
}

/// Call this right after the node has inherited its model's components.
Status removeListedComponents(World& world, const xml::Element& element, Slot node, Warnings& warnings);

} // namespace fwgl
