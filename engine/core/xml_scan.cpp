#include "core/xml_scan.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/memory.hpp"

namespace fwgl::xml {
namespace {

size_t endOfDoctype(std::string_view text, size_t at) {
    for (int depth = 0; at < text.size();) {
        const char c = text[at];
        if (text.substr(at).starts_with("<!--")) at = skipPast(text, at, "-->");
        else if (c == '"' || c == '\'') at = skipPast(text, at + 1, {&c, 1});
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

int lineAt(std::string_view text, size_t at) { return static_cast<int>(countOf(text.substr(0, at), '\n')) + 1; }

size_t skipPast(std::string_view text, size_t at, std::string_view end) {
    const size_t found = text.find(end, at);
    return found == std::string_view::npos ? text.size() : found + end.size();
}

size_t endOfProlog(std::string_view text) {
    size_t at = byteOrderMarkSize(text);
    while (at < text.size()) {
        const std::string_view rest = text.substr(at);
        if (isSpace(rest[0])) ++at;
        else if (rest.starts_with("<?")) at = skipPast(text, at, "?>");
        else if (rest.starts_with("<!--")) at = skipPast(text, at, "-->");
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
        if (rest[1] == '?') at = skipPast(text, at + 2, "?>");
        else if (rest.starts_with("<!--")) at = skipPast(text, at + 4, "-->");
        else at = skipPast(text, at, rest.starts_with("<![CDATA[") ? "]]>" : ">");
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

Status malformed(int line, std::initializer_list<MessagePart> why) {
    return fail(ErrorCode::malformedXml, {"line ", line, ": This is not well-formed XML: ", concat(why), "."});
}

Status checkNoZeroByte(std::string_view text) {
    return countOf(text, '\0') == 0 ? Status() : malformed(lineAt(text, text.find('\0')), {"it holds a zero byte"});
}

std::optional<CrowdedTag> findCrowdedTag(std::string_view text) {
    for (size_t at = nextTag(text, 0); at < text.size(); at = nextTag(text, at)) {
        const size_t start = at;
        size_t count = 0;
        for (auto value = nextValue(text, at); !value.empty(); value = nextValue(text, at)) {
            if (++count > limits::attributesPerElement)
                return CrowdedTag{lineAt(text, start), lineAt(text, at - value.size())};
        }
    }
    return {};
}

bool hasRoomToParse(std::string_view text, size_t elementBytes, size_t attributeBytes) {
    // Each tag may be followed by a text node.
    const uint64_t bytes = (uint64_t{text.size()} * 2) + (uint64_t{countOf(text, '<')} * 2 * elementBytes) +
                           (uint64_t{countOf(text, '=')} * attributeBytes * 5 / 4);
    return bytes < PTRDIFF_MAX / 2 && hasRoomFor(static_cast<size_t>(bytes));
}

} // namespace fwgl::xml
