// Between a Declaration and its element.
#pragma once

#include "formats/xml.hpp"
#include "scene/motion.hpp"

namespace fwgl {

/// `inside` is the words of one more child.
Result<Declaration> declarationOf(const xml::Element& element, std::string_view inside = {});

/// A V-ART action file, from UTF-8, which it alters.
Result<Declaration> readActionFile(std::span<char> text);

} // namespace fwgl
