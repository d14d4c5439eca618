#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/decimals.hpp"

namespace fwgl {
namespace {

constexpr size_t longestQuote = 60;
constexpr size_t longestName = 32;

/// The optimal string alignment distance, ignoring case: swapping two neighbours is one edit.
size_t editDistance(std::string_view a, std::string_view b) {
    a = a.substr(0, longestName);
    b = b.substr(0, longestName);
    const auto same = [&](size_t i, size_t j) { return toLower(a[i - 1]) == toLower(b[j - 1]); };
    std::array<std::array<size_t, longestName + 1>, 3> rows{};
    for (size_t i = 0; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b.size(); ++j) {
            row[j] = i + j;
            if (i == 0 || j == 0) continue;
            row[j] = std::min(above[j - 1] + (same(i, j) ? 0 : 1), std::min(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.size() % 3][b.size()];
}

} // namespace

double MessagePart::number() const {
    const size_t type = SIZE_MAX - size_;
    if (type == typeOf<double>()) return *static_cast<const double*>(data_);
    if (type == typeOf<float>()) return *static_cast<const float*>(data_);
    uint64_t bits = 0;
    std::memcpy(&bits, data_, type % 16);
    const size_t unused = 64 - (type % 16 * 8);
    return type < 16 ? static_cast<double>(bits) : static_cast<double>(static_cast<int64_t>(bits << unused) >> unused);
}

void MessagePart::appendTo(std::string& text) const {
    if (size_ < SIZE_MAX - typeOf<double>()) {
        text += std::string_view(static_cast<const char*>(data_), size_);
        return;
    }
    const double value = number();
    if (std::isnan(value)) text += "NaN";
    else if (std::isinf(value)) text += value < 0 ? "-Infinity" : "Infinity";
    else text += writeDecimal(value, 12);
}

std::string concat(std::initializer_list<MessagePart> parts) {
    std::string text;
    for (const MessagePart& part : parts) part.appendTo(text);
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
    if (a.size() != b.size()) return false;
    for (size_t i = 0; i < a.size(); ++i) {
        if (a[i] != b[i] && toLower(a[i]) != toLower(b[i])) return false;
    }
    return true;
}

std::string_view takeUpTo(char end, std::string_view& text) {
    const std::string_view item = text.substr(0, text.find(end));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    return item;
}

int indexOfWord(std::string_view words, std::string_view word) {
    for (int index = 0;; ++index) {
        const std::string_view candidate = takeWord(words);
        if (candidate.empty()) return -1;
        if (equalsIgnoringCase(candidate, word)) return index;
    }
}

std::string_view wordAt(std::string_view words, size_t index) {
    for (; index > 0 && !words.empty(); --index) takeWord(words);
    return takeWord(words);
}

std::string_view nearestWord(std::string_view words, std::string_view word) {
    std::string_view nearest;
    const size_t allowed = std::min<size_t>(word.size() / 3, 3);
    size_t fewest = allowed + 2;
    for (auto candidate = takeWord(words); !candidate.empty(); candidate = takeWord(words)) {
        size_t edits = editDistance(candidate, word);
        // A name that is cut short is offered only if no misspelling is.
        const bool isStart = word.size() > 2 && equalsIgnoringCase(candidate.substr(0, word.size()), word);
        if (edits > allowed) edits = isStart ? allowed + 1 : SIZE_MAX;
        if (edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string didYouMean(std::string_view words, std::string_view word) {
    const std::string_view nearest = nearestWord(words, word);
    return nearest.empty() ? "" : concat({" Did you mean \"", nearest, "\"?"});
}

} // namespace fwgl
