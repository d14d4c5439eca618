// tinyxml2, with errors that a person can act on.
#pragma once

#include <tinyxml2.h>

#include <array>

#include "core/warnings.hpp"

namespace fwgl::xml {

using Document = tinyxml2::XMLDocument;
using Element = tinyxml2::XMLElement;
using Attribute = tinyxml2::XMLAttribute;

/// `buffer` is UTF-8, and is altered. A DOCTYPE is passed over, so no DTD or entity is ever fetched.
Result<const Element*> parse(Document& document, std::span<char> buffer);

/// The byte offset from one element's name to a later one's.
uint32_t distance(const Element& from, const Element& to);

/// Names match in any letter case.
bool is(const Element& element, std::string_view name);
const Attribute* attribute(const Element& element, std::string_view name);
const Element* child(const Element& element, std::string_view name);
/// Empty if there is no such attribute.
std::string_view text(const Element& element, std::string_view name);

void findAttributes(const Element& element, std::span<const std::string_view> names, std::span<const Attribute*> found);

/// Looks up several attributes in one pass, which matters in a scene of many elements.
template <class... Names>
auto attributes(const Element& element, Names... names) {
    std::array<const Attribute*, sizeof...(names)> found{};
    findAttributes(element, std::array{std::string_view(names)...}, found);
    return found;
}

/// Turns a failure into an INVALID_SCENE that says where it is. Other codes, such as memory's, are kept.
Status at(const Element& element, Status status);
Status at(const Element& element, const Attribute& attribute, Status status);

/// These suggest the closest of the space-separated `known` names.
void warnOfElement(Warnings& warnings, const Element& element, std::string_view known);
void warnOfAttribute(Warnings& warnings, const Element& element, const Attribute& attribute, std::string_view known);

} // namespace fwgl::xml
