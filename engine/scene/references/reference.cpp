#include "scene/references/reference.hpp"

#include <array>

namespace fwgl {
namespace {

using enum ReferenceScope;
using enum ListSyntax;

// `types` has every attribute whose type in the schema is `reference`.
#include "generated/reference_types.inc"

constexpr std::string_view betweenWords = " ,\t\n\v\f\r";

/// Takes one `name: value`, and gives the id in it, if it has one. Quoted values are text.
std::string_view takeParameter(std::string_view& text) {
    const size_t separator = text.find_first_of(":=;");
    const bool hasValue = separator != std::string_view::npos && text[separator] != ';';
    if (hasValue) text = trim(text.substr(separator + 1));
    if (hasValue && text.starts_with('"')) {
        size_t end = 1;
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
        text.remove_prefix(std::min(end, text.size()));
    }
    const std::string_view value = takeUpTo(';', text);
    return hasValue && value.starts_with('#') ? value.substr(1) : std::string_view();
}

std::string_view takeItem(ListSyntax syntax, std::string_view& text) {
    if (syntax == single) return std::exchange(text, {});
    if (syntax == semicolons) return takeUpTo(';', text);
    if (syntax == parameters) return takeParameter(text);
    const size_t end = text.find_first_of(betweenWords);
    return end == std::string_view::npos ? std::exchange(text, {}) : takeUpTo(text[end], text);
}

} // namespace

Result<Buffer<std::string_view>> ReferenceType::itemsIn(std::string_view value) const {
    Buffer<std::string_view> items;
    while (!value.empty()) {
        const std::string_view item = trim(takeItem(syntax, value));
        if (!item.empty() && !items.push(item)) return outOfMemory();
    }
    return items;
}

bool ReferenceType::canHold(std::string_view id) const {
    const std::string_view separators = syntax == words ? betweenWords : ";";
    return !id.empty() && trim(id) == id && id.find('\0') == std::string_view::npos &&
           (syntax == single || id.find_first_of(separators) == std::string_view::npos);
}

const ReferenceType* findReferenceType(std::string_view element, std::string_view attribute) {
    const auto found = std::ranges::find_if(types, [&](const ReferenceType& type) {
        return equalsIgnoringCase(type.attribute, attribute) && equalsIgnoringCase(type.element, element);
    });
    return found == types.end() ? nullptr : &*found;
}

} // namespace fwgl
