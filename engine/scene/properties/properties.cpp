#include "scene/properties/properties.hpp"

#include "core/limits.hpp"
#include "core/numbers.hpp"

namespace fwgl {
namespace {

/// A value computed to be at the end of a range may exceed it by a rounding error.
constexpr double tolerance = 1e-6;

bool isWithin(const Range& range, double number) {
    // A maximum of `largestNumber` means no upper bound; isUsable checks that limit.
    const bool isOpen = range.max >= largestNumber;
    return range.excludesEnds ? number > range.min && (isOpen || number < range.max)
                              : number >= range.min - tolerance && (isOpen || number <= range.max + tolerance);
}

[[gnu::noinline]] Status checkRange(const Property& property, double number) {
    const char* subject = property.width() > 1 ? "Each number of " : "";
    if (!isUsable(number))
        return invalid({subject, property.name, " must be a finite number",
                        std::isfinite(number) ? usableRangeText : "", ", not ", number, "."});
    if (property.type == ValueType::integer && number != std::floor(number)) {
        return invalid({property.name, " must be a whole number, not ", number, "."});
    }
    if (!property.range || isWithin(*property.range, number)) return {};
    const auto [min, max, excludesEnds] = *property.range;
    std::string range = concat({excludesEnds ? "more than " : "at least ", min});
    if (max < largestNumber)
        range = excludesEnds ? concat({range, " and less than ", max}) : concat({"from ", min, " to ", max});
    const bool looksLikeBytes = property.type == ValueType::color && number > 1 && number <= 255;
    return invalid({subject, property.name, " must be ", range, ", not ", number, ".",
                    looksLikeBytes ? " Divide by 255, or write it as \"rgb(255 128 0)\"." : ""});
}

Result<Value> parseWord(const Property& property, std::string_view text) {
    if (property.type == ValueType::boolean) {
        const int index = indexOfWord("false true no yes 0 1 off on", text);
        if (index < 0) return invalid({property.name, " must be true or false, not ", quoted(text), "."});
        return Value{dvec4(index % 2)};
    }
    const int index = indexOfWord(property.choices, text);
    if (index >= 0) return Value{dvec4(index)};
    std::string list;
    std::string_view words = property.choices;
    for (auto word = takeWord(words); !word.empty(); word = takeWord(words)) {
        if (!list.empty()) list += words.empty() ? " or " : ", ";
        list += quoted(word);
    }
    return invalid({property.name, " must be ", list, ", not ", quoted(text), "."});
}

/// The fast path: true if the text is exactly this many numbers, separated by spaces.
bool readPlain(std::string_view text, std::span<double> numbers) {
    for (double& number : numbers) {
        const std::optional<double> read = parseNumber(takeWord(text));
        if (!read) return false;
        number = *read;
    }
    return text.empty();
}

} // namespace

int Property::width() const {
    switch (type) {
    case ValueType::pair: return 2;
    case ValueType::triple: return 3;
    case ValueType::color: return 4;
    case ValueType::text: return 0;
    default: return 1;
    }
}

const Property* findProperty(Kind kind, std::string_view name) {
    for (const Property& property : allProperties()) {
        if (!property.belongsTo(kind)) continue;
        if (name.size() != property.attribute.size() && name.size() != property.name.size()) continue;
        if (equalsIgnoringCase(property.attribute, name) || equalsIgnoringCase(property.name, name)) return &property;
    }
    return nullptr;
}

Status checkValue(const Property& property, const Value& value) {
    if (!value.present && !property.optional) return invalid({property.name, " needs a value."});
    const double choice = value.numbers.x;
    if (property.type == ValueType::choice && (!isUsable(choice) || choice < 0 || choice > UINT8_MAX ||
                                               wordAt(property.choices, static_cast<size_t>(choice)).empty()))
        return invalid({property.name, " has no choice numbered ", choice, "."});
    const double mostBytes =
        property.type == ValueType::text && property.range ? property.range->max : limits::nameBytes;
    if (static_cast<double>(value.text.size()) > mostBytes)
        return fail(ErrorCode::limitExceeded, {property.name, " is longer than ", mostBytes, " bytes."});
    for (int i = 0; value.present && i < property.width(); ++i) {
        const double number = value.numbers[i];
        const bool isValid = property.type != ValueType::integer && isUsable(number) &&
                             (!property.range || isWithin(*property.range, number));
        if (!isValid) FWGL_TRY(checkRange(property, number));
    }
    return {};
}

Status setProperty(World& world, Slot slot, const Property& property, const Value& value) {
    FWGL_TRY(checkValue(property, value));
    Value checked = value;
    if (property.range) checked.numbers = glm::clamp(value.numbers, property.range->min, property.range->max);
    return property.set(world, slot, checked);
}

Result<Value> parseValue(const Property& property, std::string_view text) {
    if (property.type == ValueType::text) return Value{.text = text};
    text = trim(text);
    if (property.optional && equalsIgnoringCase(text, "none")) return Value{.present = false};
    if (property.type == ValueType::boolean || property.type == ValueType::choice) return parseWord(property, text);
    if (property.type == ValueType::color) {
        FWGL_LET(color, parseColor(text));
        return Value{color};
    }

    const auto width = static_cast<size_t>(property.width());
    if (Value plain; readPlain(text, {&plain.numbers.x, width})) return plain;
    Buffer<double> numbers;
    // "2,3" is a pair, but "0,5 1,5" can only be a pair with decimal commas.
    FWGL_TRY(parseNumbers(text, width == 2 && text.find(' ') == std::string_view::npos, numbers));
    if (property.broadcasts && numbers.size() == 1) return Value{dvec4(numbers[0])};
    if (numbers.empty() || (property.padsWithZeros ? numbers.size() > width : numbers.size() != width)) {
        return invalid({"It takes ", property.broadcasts ? "1 or " : "", property.padsWithZeros ? "1 to " : "", width,
                        width == 1 ? " number" : " numbers", ", but has ", numbers.size(), "."});
    }
    Value value;
    std::ranges::copy(numbers, &value.numbers.x);
    return value;
}

} // namespace fwgl
