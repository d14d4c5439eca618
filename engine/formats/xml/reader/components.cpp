#include "formats/xml/reader/components.hpp"

#include "core/memory.hpp"
#include "formats/xml/dialect.hpp"

namespace fwgl {

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
Result<component::Element> readComponentElement(const xml::Element& source, int depth) {
    // No valid element is nested deeper.
    constexpr int maxDepth = 5;
    const std::string_view name = source.Name();
    if (!hasRoomFor(name.size())) return outOfMemory();
    component::Element element{std::string(name), source.GetLineNum()};
    const bool isNode = depth == 0 && isNodeComponent(name);
    for (const xml::Attribute* attribute = source.FirstAttribute(); attribute; attribute = attribute->Next()) {
        if (!isNode || !dialect::isGroupAttribute(attribute->Name()))
            FWGL_TRY(element.addAttribute(attribute->Name(), attribute->Value()));
    }
    for (const xml::Element* child = source.FirstChildElement(); child && depth < maxDepth && !isNode;
         child = child->NextSiblingElement()) {
        FWGL_LET(inner, readComponentElement(*child, depth + 1));
        FWGL_TRY(element.addChild(std::move(inner)));
    }
    return element;
}

Result<component::Element> readActionFile(std::span<char> text) {
    xml::Document document;
    FWGL_LET(root, xml::parse(document, text));
    if (!xml::is(*root, "action")) return xml::at(*root, invalid({"A V-ART action's root element must be <action>."}));
    return readComponentElement(*root);
}

} // namespace fwgl
