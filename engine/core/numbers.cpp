#include "core/numbers.hpp"

#include <array>

#include <fast_float/fast_float.h>

#include "core/math.hpp"

namespace fwgl {
namespace {

/// True if each word has at most one comma inside it, between digits, and no number has a point.
bool usesDecimalCommas(std::string_view text, bool pairs) {
    if (text.find('.') != std::string_view::npos) return false;
    size_t words = 0;
    size_t withComma = 0;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text), ++words) {
        if (word.back() == ',') word.remove_suffix(1);
        const size_t comma = word.find(',');
        if (comma == std::string_view::npos) continue;
        if (comma != word.rfind(',') || comma + 1 == word.size() || !isDigit(word[comma + 1])) return false;
        ++withComma;
    }
    return withComma > 0 && (!pairs || withComma != words);
}

} // namespace

std::optional<double> parseNumber(std::string_view word) {
    if (word.size() > 1 && word[0] == '+' && word[1] != '-') word.remove_prefix(1);
    double number = 0;
    const char* end = word.data() + word.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end too
    const auto result = fast_float::from_chars(word.data(), end, number);
    // A value too small for a double is reported as out of range, and is 0 to us.
    if (result.ec == std::errc::invalid_argument || result.ptr != end || !isUsable(number)) return {};
    return number;
}

std::optional<double> parseDecimalComma(std::string_view word) {
    std::array<char, 64> copy{};
    if (word.size() > copy.size()) return {};
    std::ranges::replace_copy(word, copy.begin(), ',', '.');
    return parseNumber({copy.data(), word.size()});
}

Status parseNumbers(std::string_view text, bool pairs, Buffer<double>& numbers) {
    numbers.clear();
    text = trim(text);
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = text.substr(1, text.size() - 2);
    }
    const bool decimalCommas = usesDecimalCommas(text, pairs);
    const auto separates = [&](size_t at) {
        if (text[at] != ',') return isSpace(text[at]) || text[at] == ';';
        return !decimalCommas || at + 1 == text.size() || !isDigit(text[at + 1]);
    };
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && !separates(end);) ++end;
        if (end == start) continue;
        const std::string_view word = text.substr(start, end - start);
        const auto number = decimalCommas ? parseDecimalComma(word) : parseNumber(word);
        if (!number) return invalid({quoted(word), " is not a finite number."});
        if (!numbers.push(*number)) return outOfMemory();
    }
    return {};
}

} // namespace fwgl
