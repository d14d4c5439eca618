#include "scene/references/reference_text.hpp"

#include "core/memory.hpp"

namespace fwgl {
namespace {

/// An attribute that holds references. `Text` is std::string, const or not.
template <class Text>
struct ReferenceAttribute {
    const ReferenceType* type = nullptr;
    uint32_t element = 0;
    Text* value = nullptr;
};

/// Lists them in document order. `count` is the number of elements that have been visited.
template <class Element, class Text>
// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
bool listAttributes(Element& element, uint32_t& count, Buffer<ReferenceAttribute<Text>>& found) {
    const uint32_t number = count++;
    bool fits = true;
    for (auto& attribute : element.attributes) {
        const ReferenceType* type = findReferenceType(element.name, attribute.name);
        // Scene scope is for camera textures, whose references are stored in their images.
        if (type && type->scope != ReferenceScope::scene) fits = fits && found.push({type, number, &attribute.value});
    }
    for (auto& child : element.children) fits = fits && listAttributes(child, count, found);
    return fits;
}

} // namespace

Status readReferences(const Component& component) {
    Buffer<ReferenceAttribute<const std::string>> attributes;
    if (uint32_t count = 0; !listAttributes(*component.element, count, attributes)) return outOfMemory();
    std::vector<Reference> references;
    for (const auto& [type, element, value] : attributes) {
        FWGL_LET(items, type->itemsIn(*value));
        for (uint32_t i = 0; i < items.size(); ++i) {
            if (!hasRoomFor(growthOf(references) + items[i].size())) return outOfMemory();
            references.push_back({type, element, i, std::string(items[i])});
        }
    }
    component.references = std::move(references);
    return {};
}

Result<component::Element> formatComponent(World& world, Slot top, Slot owner, const Component& component,
                                           Warnings& warnings) {
    std::span<Reference> rest = component.references;
    // An id that stood for several nodes may have become several items, or none.
    const auto formatItem = [&](const ReferenceAttribute<std::string>& attribute, uint32_t item,
                                Buffer<char>& formatted) -> Status {
        for (std::string_view gap; !rest.empty(); rest = rest.subspan(1)) {
            if (rest[0].type != attribute.type || rest[0].element != attribute.element || rest[0].item != item) break;
            FWGL_LET(text, formatReference(world, top, owner, rest[0], warnings));
            if (!formatted.append(std::exchange(gap, " ")) || !formatted.append(text)) return outOfMemory();
        }
        return {};
    };
    FWGL_LET(copy, component::copyOf(*component.element));
    Buffer<ReferenceAttribute<std::string>> attributes;
    if (uint32_t count = 0; !listAttributes(copy, count, attributes)) return outOfMemory();
    for (const auto& attribute : attributes) {
        const std::string_view value = *attribute.value;
        FWGL_LET(items, attribute.type->itemsIn(value));
        Buffer<char> formatted;
        size_t done = 0;
        for (uint32_t i = 0; i < items.size(); ++i) {
            const auto start = static_cast<size_t>(items[i].data() - value.data());
            if (!formatted.append(value.substr(done, start - done))) return outOfMemory();
            done = start + items[i].size();
            FWGL_TRY(formatItem(attribute, i, formatted));
        }
        if (!formatted.append(value.substr(done)) || !hasRoomFor(formatted.size())) return outOfMemory();
        attribute.value->assign(formatted.begin(), formatted.end());
    }
    return std::move(copy);
}

} // namespace fwgl
