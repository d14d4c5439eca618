#include "core/memory.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/reader/scene_reader.hpp"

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

Status removeListedComponents(World& world, const xml::Element& element, Slot node, Warnings& warnings) {
    std::string_view list = xml::text(element, dialect::withoutAttribute);
    if (list.empty()) return {};
    FWGL_LET(components, world.componentsOf(node));
    const auto inherited =
        components.first(static_cast<size_t>(std::ranges::count(components, true, &Component::isInherited)));
    Buffer<uint32_t> keys;
    for (auto item = takeWord(list); !item.empty(); item = takeWord(list)) {
        const std::string_view name = item.substr(0, item.find('#'));
        int rank = 0;
        const auto found = std::ranges::find_if(
            inherited, [&](const Component& each) { return each.is(name) && dialect::isListed(item, each, ++rank); });
        if (found == inherited.end()) {
            warnings.add(ErrorCode::unknownName, {"line ", element.GetLineNum(), ": The model's file has no ",
                                                  quoted(item), " there, so \"without\" cannot take it away."});
        } else if (!keys.push(found->key)) {
            return outOfMemory();
        }
    }
    for (const uint32_t key : keys) world.components.erase(node, key);
    return {};
}

Result<component::Element> readActionFile(std::span<char> text) {
    xml::Document document;
    FWGL_LET(root, xml::parse(document, text));
    if (!xml::is(*root, "action")) return xml::at(*root, invalid({"A V-ART action's root element must be <action>."}));
    return readComponentElement(*root);
}

} // namespace fwgl
