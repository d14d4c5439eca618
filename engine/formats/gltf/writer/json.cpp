#include "formats/gltf/writer/json.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/text.hpp"

namespace fwgl::json {
namespace {

/// 0 unless `text` starts with a whole UTF-8 sequence of several bytes.
size_t sequenceLength(std::string_view text) {
    const auto length = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[0])));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    return std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xC0) == 0x80; }) ? length : 0;
}

using Member = std::map<std::string, std::string>::const_iterator;

/// Takes the members whose paths start with `prefix`, which are together since the paths are sorted.
// NOLINTNEXTLINE(misc-no-recursion): the writer's own paths bound the depth
Object nest(Member& at, Member end, std::string_view prefix) {
    Object object;
    while (at != end && at->first.starts_with(prefix)) {
        const std::string_view path = at->first;
        const size_t slash = path.find('/', prefix.size());
        const std::string_view name = path.substr(0, slash).substr(prefix.size());
        if (slash == std::string_view::npos) object.add(name, (at++)->second);
        else object.add(name, nest(at, end, path.substr(0, slash + 1)));
    }
    return object;
}

} // namespace

std::string text(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const auto byte = static_cast<uint8_t>(text[0]);
        const size_t plain = byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\' ? 1 : sequenceLength(text);
        if (plain > 0) json += text.substr(0, plain);
        else json += "\\u00" + toHex(byte);
        text.remove_prefix(std::max<size_t>(plain, 1));
    }
    return json + '"';
}

std::string numbers(std::span<const float> numbers) {
    Array array;
    for (const float each : numbers) array.add(formatNumber(each));
    return array.json();
}

size_t Array::add(std::string_view json) {
    if (count_ > 0) items_ += ',';
    items_ += json;
    return count_++;
}

Object& Object::add(std::string_view name, std::string_view json) {
    if (!json.empty()) members_.append(members_.empty() ? "\"" : ",\"").append(name).append("\":").append(json);
    return *this;
}

bool Tree::has(std::string_view path) const {
    const std::string prefix = concat({path, "/"});
    const auto next = values_.lower_bound(prefix);
    return next != values_.end() && next->first.starts_with(prefix);
}

Object Tree::object() const {
    auto at = values_.begin();
    return nest(at, values_.end(), "");
}

} // namespace fwgl::json
