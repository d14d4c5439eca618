// Scans XML text without building a tree. The lossless parser is built on this, and so are the checks that input must
// pass before tinyxml2 sees it. Each function takes any text, and each offset that it returns is at most the text's
// size.
#pragma once

#include <optional>
#include <string_view>

#include "core/error.hpp"

namespace fwgl::xml {

size_t countOf(std::string_view text, char wanted);

/// The line of an offset, from 1.
int lineAt(std::string_view text, size_t at);

/// The offset after any byte order mark, declaration, DOCTYPE and comments.
size_t endOfProlog(std::string_view text);

/// The offset of the `<` of the next start or end tag. It skips text, comments, CDATA and processing instructions.
size_t nextTag(std::string_view text, size_t at);

/// Inside a tag: the next attribute's value with its quotes, moving `at` past it. If there is none, `at` is at the `>`.
std::string_view nextValue(std::string_view text, size_t& at);

/// The offset just after the next `end`.
size_t skipPast(std::string_view text, size_t at, std::string_view end);

Status malformed(int line, std::initializer_list<MessagePart> why);

/// tinyxml2 would take a zero byte for the end of the text.
Status checkNoZeroByte(std::string_view text);

struct CrowdedTag {
    int line = 0;
    int surplusLine = 0; ///< The line of the first attribute value over the limit.
};

/// tinyxml2 takes quadratic time in a tag's attributes. This finds the first tag with too many.
std::optional<CrowdedTag> findCrowdedTag(std::string_view text);

/// tinyxml2 cannot survive a failed allocation, so its needs are estimated first, from the sizes of its nodes.
bool hasRoomToParse(std::string_view text, size_t elementBytes, size_t attributeBytes);

} // namespace fwgl::xml
