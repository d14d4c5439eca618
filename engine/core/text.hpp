#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace fwgl {

/// One part of a message: text or a number. It points at its value, so it is valid for one expression only. That keeps
/// it to two words, which matters as the wasm has many hundreds of them.
class MessagePart {
public:
    MessagePart(const char* text) : MessagePart(std::string_view(text)) {}
    MessagePart(const std::string& text) : MessagePart(std::string_view(text)) {}
    MessagePart(std::string_view text) : data_(text.data()), size_(text.size()) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    MessagePart(const Number& number) : data_(&number), size_(SIZE_MAX - typeOf<Number>()) {}

    void appendTo(std::string& text) const;

private:
    /// Its size in bytes, plus 16 if it is signed, or 32 if it is floating.
    template <class Number>
    static constexpr size_t typeOf() {
        return sizeof(Number) + (std::is_floating_point_v<Number> ? 32 : 16 * std::is_signed_v<Number>);
    }
    [[nodiscard]] double number() const;

    const void* data_;
    size_t size_; ///< For a number, SIZE_MAX minus its type code.
};

std::string concat(std::initializer_list<MessagePart> parts);

/// A user's text in quotes, truncated to fit a message.
std::string quoted(std::string_view text);

constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The size of a leading UTF-8 byte order mark, or 0.
constexpr size_t byteOrderMarkSize(std::string_view text) { return text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

/// Two lower-case hexadecimal digits.
inline std::string toHex(uint8_t byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {digits[byte / 16], digits[byte % 16]};
}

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

/// Returns the text before the first `end`, and removes both from `text`.
std::string_view takeUpTo(char end, std::string_view& text);

/// The position of `word` among space-separated `words`, in any letter case, or -1.
int indexOfWord(std::string_view words, std::string_view word);

/// The word at this position, or nothing.
std::string_view wordAt(std::string_view words, size_t index);

/// The one of the space-separated `words` that `word` may be a misspelling or the start of, or nothing.
std::string_view nearestWord(std::string_view words, std::string_view word);
/// A sentence that offers the `nearestWord`, to end a message with. It is empty if there is none.
std::string didYouMean(std::string_view words, std::string_view word);

} // namespace fwgl
