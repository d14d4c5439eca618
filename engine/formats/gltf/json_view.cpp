#include "formats/gltf/json_view.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "core/text.hpp"

/// The parser that cmake/dependencies.cmake gives cgltf.
double cgltf_to_number(const char* text); // NOLINT(readability-identifier-naming)

namespace fwgl::json {
namespace {

/// The position of the quote that ends the string which starts at `at`.
size_t endOfString(std::string_view text, size_t at) {
    for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    return at;
}

bool isSeparator(char c) { return isSpace(c) || c == ',' || c == ':'; }

/// Removes the next value from the inside of an array or an object. It is empty at the closing bracket.
View takeValue(std::string_view& rest) {
    while (!rest.empty() && isSeparator(rest[0])) rest.remove_prefix(1);
    size_t end = 0;
    for (size_t depth = 0; end < rest.size(); ++end) {
        const char c = rest[end];
        const bool closes = c == '}' || c == ']';
        if (depth == 0 && (closes || isSeparator(c))) break;
        if (c == '"') end = endOfString(rest, end);
        if (c == '{' || c == '[') ++depth;
        if (closes) --depth;
    }
    const View value(rest.substr(0, end));
    rest.remove_prefix(value.text().size());
    return value;
}

View memberOf(std::string_view object, std::string_view name) {
    if (!object.starts_with('{')) return {};
    object.remove_prefix(1);
    while (const View key = takeValue(object)) {
        const View value = takeValue(object);
        if (key.string() == name) return value;
    }
    return {};
}

} // namespace

View View::operator[](std::string_view path) const {
    View found = *this;
    while (found && !path.empty()) found = memberOf(found.text_, takeUpTo('/', path));
    return found;
}

std::vector<View> View::children() const {
    std::vector<View> all;
    std::string_view rest = text_.starts_with('[') || text_.starts_with('{') ? text_.substr(1) : "";
    while (const View child = takeValue(rest)) all.push_back(child);
    return all;
}

std::optional<double> View::number() const {
    if (text_.empty() || (!isDigit(text_[0]) && text_[0] != '-')) return std::nullopt;
    return std::clamp(cgltf_to_number(std::string(text_).c_str()), -largestNumber, largestNumber);
}

std::optional<size_t> View::index(size_t count) const {
    const double value = number().value_or(-1);
    if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value)) return std::nullopt;
    return static_cast<size_t>(value);
}

std::string_view View::string() const {
    return text_.size() >= 2 && text_[0] == '"' ? text_.substr(1, text_.size() - 2) : "";
}

} // namespace fwgl::json
