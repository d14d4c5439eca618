// Converts XML elements to Declarations.
#pragma once

#include "formats/xml/dom.hpp"
#include "scene/components/animation_interface.hpp"

namespace fwgl {

/// `inside` is one more child, already serialised.
Result<ComponentDeclaration> declarationOf(const xml::Element& element, std::string_view inside = {});

/// Reads a V-ART action file. `text` is UTF-8, and is modified.
Result<ComponentDeclaration> readActionFile(std::span<char> text);

} // namespace fwgl
