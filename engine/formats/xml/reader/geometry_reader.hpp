#pragma once

#include "formats/xml/dom.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// Gives a node the mesh that its element's lists describe.
Status readMeshLists(World& world, const xml::Element& element, Slot node);

/// Leaves `numbers` empty if there is no such attribute.
Status readList(const xml::Element& element, std::string_view name, Buffer<double>& numbers);

} // namespace fwgl
