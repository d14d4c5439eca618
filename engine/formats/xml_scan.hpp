// Finds its way through XML without parsing it. Each of these takes any text, and returns at most its size.
#pragma once

#include <string_view>

namespace fwgl::xml {

size_t countOf(std::string_view text, char wanted);

/// Past any byte order mark, declaration, DOCTYPE and comments.
size_t endOfProlog(std::string_view text);

/// The `<` of the next start or end tag, past text, comments and the like.
size_t nextTag(std::string_view text, size_t at);

/// Inside a tag: the next attribute's value with its quotes, moving `at` past it. If there is none, `at` is at the `>`.
std::string_view nextValue(std::string_view text, size_t& at);

/// Just past the next `end`.
size_t after(std::string_view text, size_t at, std::string_view end);

} // namespace fwgl::xml
