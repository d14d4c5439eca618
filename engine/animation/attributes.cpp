#include "animation/attributes.hpp"

namespace fwgl::animation {

constexpr size_t maxNamesListed = 40;

Status readAttribute(const Element& element, const AttributeFormat& format, double& value) {
    if (!element.has(format.name)) {
        value = format.defaultValue.value_or(value);
        return {};
    }
    const Property property{
        .name = format.name, .type = format.type, .range = &format.range, .choices = format.choices};
    Result<Value> parsed = parseValue(property, element.text(format.name));
    if (!parsed)
        return element.withLocation(format.type == ValueType::number ? parsed.status().within({format.name})
                                                                     : parsed.status());
    FWGL_TRY(element.withLocation(checkValue(property, *parsed)));
    value = parsed->numbers.x;
    return {};
}

Status requireAttributes(const Element& element, std::string_view names) {
    for (auto name = takeWord(names); !name.empty(); name = takeWord(names)) {
        if (element.text(name).empty()) return element.withLocation(invalid({"It needs ", quoted(name), "."}));
    }
    return {};
}

Status checkElement(const Element& element, Warnings& warnings) {
    Grammar grammar;
    for (const Grammar& each : schema::grammars) {
        if (element.is(each.name)) grammar = each;
    }
    const bool isFromCode = element.line == 0;
    const auto refuse = [&](const Element& where, const char* what, std::string_view wrong, std::string_view known) {
        const std::string hint = didYouMean(known, wrong);
        Status status = where.withLocation(invalid({"There is no ", what, " ", quoted(wrong), " here.", hint}));
        if (isFromCode) return status;
        warnings.add(ErrorCode::unknownName, {status.error().message});
        return Status();
    };
    for (const auto& [name, value] : element.attributes) {
        // Namespaced attributes belong to XML itself, or to other programs.
        if (indexOfWord(grammar.attributes, name) < 0 && name.find(':') == std::string::npos)
            FWGL_TRY(refuse(element, isFromCode ? "option" : "attribute", name, grammar.attributes));
    }
    for (const Element& child : element.children) {
        if (indexOfWord(grammar.children, child.name) < 0)
            FWGL_TRY(refuse(child, isFromCode ? "list of" : "element", child.name, grammar.children));
    }
    return requireAttributes(element, grammar.required);
}

Result<Buffer<std::string_view>> splitList(std::string_view text) {
    return ReferenceType{.syntax = ListSyntax::semicolons}.itemsIn(text);
}

Result<Buffer<NameValue>> splitPairs(std::string_view text) {
    FWGL_LET(items, splitList(text));
    Buffer<NameValue> pairs;
    for (const std::string_view item : items) {
        // Exported clips have colons in their names, so split at the last one.
        const size_t colon = std::min(item.rfind(':'), item.size());
        if (!pairs.push({trim(item.substr(0, colon)), trim(item.substr(std::min(colon + 1, item.size())))}))
            return outOfMemory();
    }
    return pairs;
}

void NameList::add(std::string_view name) {
    if (name.empty() || ++count_ > maxNamesListed) return;
    text_ += concat({text_.empty() ? "" : ", ", quoted(name)});
}

std::string NameList::text() const {
    return count_ > maxNamesListed ? concat({text_, ", and ", count_ - maxNamesListed, " more"}) : text_;
}

Status NameList::notFound(std::string_view what, std::string_view name) const {
    return fail(ErrorCode::unknownName, {"There is no ", what, name.empty() ? "" : " " + quoted(name), ". There ",
                                         count_ == 1 ? "is " : "are ", count_ == 0 ? "none" : text(), "."});
}

} // namespace fwgl::animation
