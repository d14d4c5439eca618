#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace fwgl {

/// One part of a message: text or a number.
class Piece {
public:
    Piece(const char* text) : text_(text) {}
    Piece(std::string_view text) : text_(text) {}
    Piece(const std::string& text) : text_(text) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Piece(Number number) : number_(static_cast<double>(number)), isNumber_(true) {}

    void appendTo(std::string& text) const;

private:
    std::string_view text_;
    double number_ = 0;
    bool isNumber_ = false;
};

std::string concat(std::initializer_list<Piece> pieces);

/// Users' text in quotes, cut short enough for a message.
std::string quoted(std::string_view text);

constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string_view trim(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Removes the first run of non-space characters from `text` and returns it. It is empty at the end.
inline std::string_view takeWord(std::string_view& text) {
    size_t start = 0;
    while (start < text.size() && isSpace(text[start])) ++start;
    size_t end = start;
    while (end < text.size() && !isSpace(text[end])) ++end;
    const std::string_view word(text.data() + start, end - start);
    text.remove_prefix(end);
    return word;
}

/// The position of `word` among space-separated `words`, in any letter case, or -1.
int indexOfWord(std::string_view words, std::string_view word);

/// The one of the space-separated `words` that takes the fewest edits to reach from `word`.
std::string_view nearestWord(std::string_view words, std::string_view word);

} // namespace fwgl
