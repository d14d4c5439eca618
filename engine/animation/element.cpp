#include "animation/element.hpp"

#include "animation/grammar.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"

namespace fwgl::animation {
namespace {

constexpr size_t maxDepth = 8;
constexpr size_t maxNamesListed = 40;

Status damaged() { return fail(ErrorCode::invalidScene, {"Its animation is damaged, or is nested too deep."}); }

} // namespace

Result<Element> Element::parse(std::string_view words, bool isStored) {
    // A vector needs up to three times its size while it reallocates.
    const auto count = static_cast<size_t>(std::ranges::count(words, '\0'));
    if (count > PTRDIFF_MAX / sizeof(Element) / 2 || !hasRoomFor(count * sizeof(Element))) return outOfMemory();
    Element top;
    std::vector<Element*> path;
    while (!words.empty()) {
        const std::string_view word = takeUpTo('\0', words);
        if (word.starts_with('<') && path.size() < maxDepth) {
            path.push_back(path.empty() ? &top : &path.back()->children.emplace_back());
            path.back()->name = word.substr(1);
            path.back()->words = word;
            path.back()->isStored = isStored;
            path.back()->line = static_cast<int>(std::clamp(parseNumber(takeUpTo('\0', words)).value_or(0), 0.0, 2e9));
        } else if (word.starts_with('=') && !path.empty()) {
            path.back()->attributes.push_back({word.substr(1), takeUpTo('\0', words)});
        } else if (word == ">" && !path.empty()) {
            path.back()->words = {path.back()->words.begin(), word.end()};
            path.pop_back();
            if (path.empty()) return top;
        } else {
            break;
        }
    }
    return damaged();
}

const Element* Element::child(std::string_view wanted) const {
    const auto found = std::ranges::find_if(children, [&](const Element& each) { return each.is(wanted); });
    return found == children.end() ? nullptr : &*found;
}

const NameValue* Element::find(std::string_view attribute) const {
    const auto found = std::ranges::find_if(
        attributes, [&](const NameValue& each) { return equalsIgnoringCase(each.name, attribute); });
    return found == attributes.end() ? nullptr : &*found;
}

std::string_view Element::text(std::string_view attribute) const {
    const NameValue* found = find(attribute);
    return found ? trim(found->value) : std::string_view();
}

Status Element::read(std::string_view attribute, Property format, double& value) const {
    if (!has(attribute)) return {};
    format.name = attribute;
    Result<Value> parsed = parseValue(format, text(attribute));
    if (!parsed)
        return withLocation(format.type == ValueType::number ? parsed.status().within({attribute}) : parsed.status());
    FWGL_TRY(withLocation(checkValue(format, *parsed)));
    value = parsed->numbers.x;
    return {};
}

Status Element::read(std::string_view attribute, double& value, const Range& range) const {
    return read(attribute, {.type = ValueType::number, .range = &range}, value);
}

Status Element::read(std::string_view attribute, bool& value) const {
    double number = value ? 1 : 0;
    FWGL_TRY(read(attribute, {.type = ValueType::boolean}, number));
    value = number != 0;
    return {};
}

Status Element::read(std::string_view attribute, const char* choices, uint8_t& value) const {
    double number = value;
    FWGL_TRY(read(attribute, {.type = ValueType::choice, .choices = choices}, number));
    value = static_cast<uint8_t>(number);
    return {};
}

Status Element::require(std::string_view names) const {
    for (auto word = takeWord(names); !word.empty(); word = takeWord(names)) {
        if (text(word).empty()) return withLocation(invalid({"It needs ", quoted(word), "."}));
    }
    return {};
}

Status Element::checkNames(Warnings& warnings) const {
    const auto grammar = std::ranges::find_if(grammars, [&](const Grammar& each) { return is(each.name); });
    const auto [own, knownAttributes, knownChildren] = grammar == grammars.end() ? Grammar() : *grammar;
    const auto refuse = [&](const Element& where, const char* what, std::string_view wrong, std::string_view known) {
        const std::string hint = known.empty() ? "" : concat({" Did you mean \"", nearestWord(known, wrong), "\"?"});
        Status status = where.withLocation(invalid({"There is no ", what, " ", quoted(wrong), " here.", hint}));
        if (line == 0) return status;
        warnings.add(ErrorCode::unknownName, {status.error().message});
        return Status();
    };
    for (const NameValue& attribute : attributes) {
        // Namespaced attributes belong to XML itself, or to other programs.
        if (indexOfWord(knownAttributes, attribute.name) < 0 && attribute.name.find(':') == std::string_view::npos)
            FWGL_TRY(refuse(*this, line == 0 ? "option" : "attribute", attribute.name, knownAttributes));
    }
    for (const Element& each : children) {
        if (indexOfWord(knownChildren, each.name) < 0)
            FWGL_TRY(refuse(each, line == 0 ? "list of" : "element", each.name, knownChildren));
    }
    return {};
}

Status Element::withLocation(Status status) const {
    if (status) return status;
    const auto& [code, message] = status.error();
    if (line == 0) return std::move(status).within({name});
    return fail(code == ErrorCode::invalidArgument ? ErrorCode::invalidScene : code,
                {"line ", line, ": <", name, ">: ", message});
}

Result<Buffer<std::string_view>> splitList(std::string_view text) {
    Buffer<std::string_view> items;
    while (!text.empty()) {
        const std::string_view item = trim(takeUpTo(';', text));
        if (!item.empty() && !items.push(item)) return outOfMemory();
    }
    return items;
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
