#include "scene/components/element.hpp"

#include "core/memory.hpp"

namespace fwgl::component {

const Element* Element::child(std::string_view wanted) const {
    const auto found = std::ranges::find_if(children, [&](const Element& each) { return each.is(wanted); });
    return found == children.end() ? nullptr : &*found;
}

const Attribute* Element::find(std::string_view attribute) const {
    const auto found = std::ranges::find_if(
        attributes, [&](const Attribute& each) { return equalsIgnoringCase(each.name, attribute); });
    return found == attributes.end() ? nullptr : &*found;
}

std::string_view Element::text(std::string_view attribute) const {
    const Attribute* found = find(attribute);
    return found ? trim(found->value) : std::string_view();
}

Status Element::addAttribute(std::string_view attribute, std::string_view value) {
    if (!hasRoomFor(growthOf(attributes) + attribute.size() + value.size())) return outOfMemory();
    attributes.push_back({std::string(attribute), std::string(value)});
    return {};
}

Status Element::addChild(Element element) {
    if (!hasRoomFor(growthOf(children))) return outOfMemory();
    children.push_back(std::move(element));
    return {};
}

Status Element::withLocation(Status status) const {
    if (status) return status;
    const auto& [code, message] = status.error();
    if (line == 0) return std::move(status).within({name});
    return fail(code == ErrorCode::invalidArgument ? ErrorCode::invalidScene : code,
                {"line ", line, ": <", name, ">: ", message});
}

// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
Result<Element> copyOf(const Element& element) {
    if (!hasRoomFor(element.name.size())) return outOfMemory();
    Element copy{element.name, element.line, true};
    for (const auto& [name, value] : element.attributes) FWGL_TRY(copy.addAttribute(name, value));
    for (const Element& child : element.children) {
        FWGL_LET(inner, copyOf(child));
        FWGL_TRY(copy.addChild(std::move(inner)));
    }
    return copy;
}

} // namespace fwgl::component
