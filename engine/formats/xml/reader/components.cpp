#include "formats/xml/reader/components.hpp"

#include "core/memory.hpp"
#include "formats/xml/components.hpp"

namespace fwgl {
namespace {

/// No valid element is nested deeper.
constexpr int maxDepth = 5;

bool add(Buffer<char>& words, std::string_view start, std::string_view word) {
    return words.append(start) && words.append(word) && words.push('\0');
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
bool addElement(Buffer<char>& words, const xml::Element& element, int depth, std::string_view inside) {
    const bool isNode = depth == 0 && xml::is(element, components::nodeName);
    bool fits = add(words, "<", element.Name()) && add(words, "", concat({element.GetLineNum()}));
    for (const xml::Attribute* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
        if (isNode && components::isGroupAttribute(attribute->Name())) continue;
        fits = fits && add(words, "=", attribute->Name()) && add(words, "", attribute->Value());
    }
    for (const xml::Element* child = element.FirstChildElement(); child && depth < maxDepth && !isNode;
         child = child->NextSiblingElement())
        fits = fits && addElement(words, *child, depth + 1, {});
    return fits && words.append(inside) && add(words, ">", "");
}

} // namespace

Result<ComponentDeclaration> declarationOf(const xml::Element& element, std::string_view inside) {
    Buffer<char> words;
    if (!addElement(words, element, 0, inside) || !hasRoomFor(words.size())) return outOfMemory();
    return ComponentDeclaration{std::string(words.data(), words.size())};
}

Result<ComponentDeclaration> readActionFile(std::span<char> text) {
    xml::Document document;
    FWGL_LET(root, xml::parse(document, text));
    if (!xml::is(*root, "action")) return xml::at(*root, invalid({"A V-ART action's root element must be <action>."}));
    return declarationOf(*root);
}

} // namespace fwgl
