#include "formats/xml_scan.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace fwgl::xml {
namespace {

size_t endOfDoctype(std::string_view text, size_t at) {
    for (int depth = 0; at < text.size();) {
        const char c = text[at];
        if (text.substr(at).starts_with("<!--")) at = after(text, at, "-->");
        else if (c == '"' || c == '\'') at = after(text, at + 1, {&c, 1});
        else ++at;
        if (c == '[') ++depth;
        if (c == ']') --depth;
        if (c == '>' && depth <= 0) break;
    }
    return at;
}

} // namespace

size_t countOf(std::string_view text, char wanted) {
    size_t count = 0;
    for (const char c : text) count += c == wanted ? 1 : 0;
    return count;
}

size_t after(std::string_view text, size_t at, std::string_view end) {
    const size_t found = text.find(end, at);
    return found == std::string_view::npos ? text.size() : found + end.size();
}

size_t endOfProlog(std::string_view text) {
    size_t at = byteOrderMarkSize(text);
    while (at < text.size()) {
        const std::string_view rest = text.substr(at);
        if (isSpace(rest[0])) ++at;
        else if (rest.starts_with("<?")) at = after(text, at, "?>");
        else if (rest.starts_with("<!--")) at = after(text, at, "-->");
        else if (equalsIgnoringCase(rest.substr(0, 9), "<!DOCTYPE")) at = endOfDoctype(text, at);
        else break;
    }
    return at;
}

size_t nextTag(std::string_view text, size_t at) {
    for (;;) {
        while (at < text.size() && text[at] != '<') ++at;
        if (at + 1 >= text.size() || (text[at + 1] != '!' && text[at + 1] != '?')) return at;
        const std::string_view rest = text.substr(at);
        if (rest[1] == '?') at = after(text, at + 2, "?>");
        else if (rest.starts_with("<!--")) at = after(text, at + 4, "-->");
        else at = after(text, at, rest.starts_with("<![CDATA[") ? "]]>" : ">");
    }
}

std::string_view nextValue(std::string_view text, size_t& at) {
    while (at < text.size() && text[at] != '>' && text[at] != '"' && text[at] != '\'') ++at;
    if (at == text.size() || text[at] == '>') return {};
    const size_t start = at;
    do ++at;
    while (at < text.size() && text[at] != text[start]);
    at = std::min(at + 1, text.size());
    return text.substr(start, at - start);
}

} // namespace fwgl::xml
