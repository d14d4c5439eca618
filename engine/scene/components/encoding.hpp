// The flat form of an element, which archives store and TypeScript exchanges: NUL-terminated tokens. An element is
// `<name`, its line, `=attribute` and a value for each attribute, its children, and `>`.
// Only the engine's parts use it, so it is inline, which keeps it out of the main module.
#pragma once

#include "core/buffer.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"
#include "scene/components/element.hpp"

namespace fwgl::component {

// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
inline bool appendTokens(const Element& element, Buffer<char>& tokens) {
    const auto add = [&](std::string_view mark, std::string_view text) {
        return tokens.append(mark) && tokens.append(text) && tokens.push('\0');
    };
    bool fits = add("<", element.name) && add("", concat({element.line}));
    for (const auto& [name, value] : element.attributes) fits = fits && add("=", name) && add("", value);
    for (const Element& child : element.children) fits = fits && appendTokens(child, tokens);
    return fits && add(">", "");
}

inline Result<std::string> encode(const Element& element) {
    Buffer<char> tokens;
    if (!appendTokens(element, tokens) || !hasRoomFor(tokens.size())) return outOfMemory();
    return std::string(tokens.data(), tokens.size());
}

inline Result<Element> decode(std::string_view tokens) {
    constexpr size_t maxDepth = 8;
    // An element has at least three tokens, and a vector needs up to three times its size while it reallocates.
    const auto count = static_cast<size_t>(std::ranges::count(tokens, '\0'));
    if (count > PTRDIFF_MAX / sizeof(Element) / 2 || !hasRoomFor((count * sizeof(Element)) + tokens.size()))
        return outOfMemory();
    Element top;
    std::vector<Element*> path;
    while (!tokens.empty()) {
        const std::string_view token = takeUpTo('\0', tokens);
        if (token.starts_with('<') && path.size() < maxDepth) {
            path.push_back(path.empty() ? &top : &path.back()->children.emplace_back());
            path.back()->name = token.substr(1);
            path.back()->line = static_cast<int>(std::clamp(parseNumber(takeUpTo('\0', tokens)).value_or(0), 0.0, 2e9));
        } else if (token.starts_with('=') && !path.empty()) {
            path.back()->attributes.push_back({std::string(token.substr(1)), std::string(takeUpTo('\0', tokens))});
        } else if (token == ">" && !path.empty()) {
            path.pop_back();
            if (path.empty()) return top;
        } else {
            break;
        }
    }
    return fail(ErrorCode::invalidScene, {"Its animation is damaged, or is nested too deep."});
}

} // namespace fwgl::component
