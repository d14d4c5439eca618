#include "core/numbers.hpp"

#include <array>

#include "core/decimals.hpp"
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

std::string format(double number, bool asFloat) {
    for (int digits = asFloat ? 6 : 15;; ++digits) {
        // Adding zero turns minus zero into zero.
        const std::string text = writeDecimal(number + 0.0, digits);
        const double read = parseNumber(text).value_or(number);
        if (digits == 17 || (asFloat ? static_cast<float>(read) : read) == number) return text;
    }
}

/// Takes the digits at the front of `text`, and returns how many. Past 19 of them, `value` has wrapped round.
int takeDigits(std::string_view& text, uint64_t& value) {
    size_t count = 0;
    for (; count < text.size() && isDigit(text[count]); ++count)
        value = (value * 10) + static_cast<uint64_t>(text[count] - '0');
    text.remove_prefix(count);
    return static_cast<int>(count);
}

bool take(std::string_view& text, char wanted) {
    if (text.empty() || text[0] != wanted) return false;
    text.remove_prefix(1);
    return true;
}

} // namespace

std::string formatNumber(double number) { return format(number, false); }
std::string formatNumber(float number) { return format(number, true); }

std::optional<double> parseNumber(std::string_view word) {
    const bool isNegative = take(word, '-');
    if (!isNegative) take(word, '+');
    std::string_view rest = word;
    uint64_t digits = 0;
    const int whole = takeDigits(rest, digits);
    const int decimals = take(rest, '.') ? takeDigits(rest, digits) : 0;
    if (whole + decimals == 0) return {};
    const bool hasExponent = take(rest, 'e') || take(rest, 'E');
    if (hasExponent && !take(rest, '-')) take(rest, '+');
    if (uint64_t exponent = 0; (hasExponent && takeDigits(rest, exponent) == 0) || !rest.empty()) return {};

    // Both sides of this division are exact, so its result is the nearest double.
    static constexpr std::array powers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const double size = hasExponent || whole + decimals > 15
                            ? readDecimal(word)
                            : static_cast<double>(static_cast<int64_t>(digits)) / powers[static_cast<size_t>(decimals)];
    if (!isUsable(size)) return {};
    return isNegative ? -size : size;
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
        if (!number) return invalid({quoted(word), " is not a finite number", usableRangeText, "."});
        if (!numbers.push(*number)) return outOfMemory();
    }
    return {};
}

} // namespace fwgl
