#include "formats/xml/reader/component_removal.hpp"

namespace fwgl {

Status removeListedComponents(World& world, const xml::Element& element, Slot node, Warnings& warnings) {
    std::string_view list = xml::text(element, withoutAttribute);
    if (list.empty()) return {};
    FWGL_LET(components, world.componentsOf(node));
    const auto inherited =
        components.first(static_cast<size_t>(std::ranges::count(components, true, &Component::isInherited)));
    Buffer<uint32_t> keys;
    for (auto item = takeWord(list); !item.empty(); item = takeWord(list)) {
        const std::string_view name = item.substr(0, item.find('#'));
        int rank = 0;
        const auto found = std::ranges::find_if(
            inherited, [&](const Component& each) { return each.is(name) && isListed(item, each, ++rank); });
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

} // namespace fwgl
