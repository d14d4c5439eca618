// Converts XML elements to those that components hold.
#pragma once

#include "formats/xml/dom.hpp"
#include "scene/components/element.hpp"

namespace fwgl {

Result<component::Element> readComponentElement(const xml::Element& source, int depth = 0);

/// Reads a V-ART action file. `text` is UTF-8, and is modified.
Result<component::Element> readActionFile(std::span<char> text);

} // namespace fwgl
