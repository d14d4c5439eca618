#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace fwgl {
namespace {

constexpr size_t longestQuote = 60;
constexpr size_t longestName = 32;

size_t editDistance(std::string_view a, std::string_view b) {
    a = a.substr(0, longestName);
    b = b.substr(0, longestName);
    std::array<size_t, longestName + 1> row{};
    for (size_t j = 0; j <= b.size(); ++j) row[j] = j;
    for (size_t i = 1; i <= a.size(); ++i) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = diagonal + (toLower(a[i - 1]) == toLower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min(replaced, std::min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b.size()];
}

} // namespace

void Piece::appendTo(std::string& text) const {
    if (!isNumber_) {
        text += text_;
    } else if (std::isnan(number_)) {
        text += "NaN";
    } else if (std::isinf(number_)) {
        text += number_ < 0 ? "-Infinity" : "Infinity";
    } else {
        std::array<char, 32> digits{};
        text.append(digits.data(), static_cast<size_t>(std::snprintf(digits.data(), digits.size(), "%.12g", number_)));
    }
}

std::string concat(std::initializer_list<Piece> pieces) {
    std::string text;
    for (const Piece& piece : pieces) piece.appendTo(text);
    return text;
}

std::string quoted(std::string_view text) {
    if (text.size() <= longestQuote) return concat({"\"", text, "\""});
    size_t end = longestQuote;
    // Never cut inside a UTF-8 sequence.
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    return concat({"\"", text.substr(0, end), "...\""});
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return toLower(x) == toLower(y); });
}

int indexOfWord(std::string_view words, std::string_view word) {
    for (int index = 0;; ++index) {
        const std::string_view candidate = takeWord(words);
        if (candidate.empty()) return -1;
        if (equalsIgnoringCase(candidate, word)) return index;
    }
}

std::string_view nearestWord(std::string_view words, std::string_view word) {
    std::string_view nearest;
    size_t fewest = SIZE_MAX;
    for (auto candidate = takeWord(words); !candidate.empty(); candidate = takeWord(words)) {
        const size_t edits = editDistance(candidate, word);
        if (edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

} // namespace fwgl
