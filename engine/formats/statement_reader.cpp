#include "formats/statement_reader.hpp"

#include <array>

#include "core/math.hpp"
#include "core/simd.hpp"

namespace fwgl {
namespace {

/// Passes over text that has no line end and no `#`, sixteen bytes at a time.
size_t skipPlain(std::string_view text) {
    using Bytes16 = uint8_t __attribute__((vector_size(16)));
    size_t at = 0;
    for (; at + sizeof(Bytes16) <= text.size(); at += sizeof(Bytes16)) {
        const auto bytes = std::bit_cast<Bytes16>(simd::load(&text[at]));
        const auto halves = std::bit_cast<std::array<uint64_t, 2>>((bytes == '\n') | (bytes == '\r') | (bytes == '#'));
        if (halves[0] != 0) return at + static_cast<size_t>(std::countr_zero(halves[0]) / 8);
        if (halves[1] != 0) return at + 8 + static_cast<size_t>(std::countr_zero(halves[1]) / 8);
    }
    return at;
}

} // namespace

std::string_view StatementReader::takeLine() {
    size_t end = skipPlain(text_);
    size_t comment = std::string_view::npos;
    for (; end < text_.size(); ++end) {
        if (text_[end] > '#' || text_[end] == ' ') continue;
        if (text_[end] == '\n' || text_[end] == '\r') break;
        const bool standsAlone =
            end > 0 && isSpace(text_[end - 1]) && (end + 1 == text_.size() || isSpace(text_[end + 1]));
        if (text_[end] == '#' && (end == 0 || standsAlone)) comment = std::min(comment, end);
    }
    const std::string_view line = text_.substr(0, std::min(end, comment));
    // Files that were converted twice end their lines with CR CR LF.
    size_t next = end;
    while (next < text_.size() && next < end + 2 && text_[next] == '\r') ++next;
    next = next < text_.size() && text_[next] == '\n' ? next + 1 : end + 1;
    text_.remove_prefix(std::min(next, text_.size()));
    ++line_;
    return trim(line);
}

bool StatementReader::next() {
    while (!text_.empty()) {
        rest_ = takeLine();
        if (rest_.ends_with('\\')) {
            joined_ = rest_;
            while (joined_.ends_with('\\')) {
                joined_.back() = ' ';
                joined_ += takeLine();
            }
            rest_ = joined_;
        }
        keyword_ = takeWord(rest_);
        rest_ = trim(rest_);
        if (!keyword_.empty() && keyword_[0] != '#') return true;
    }
    return false;
}

Result<size_t> StatementReader::readNumbers(std::span<double> values, size_t fewest) {
    std::string_view words = rest_;
    size_t count = 0;
    for (; count < values.size(); ++count) {
        const std::string_view word = takeWord(words);
        if (word.empty() || word[0] == '#') break;
        auto number = parseNumber(word);
        if (!number) {
            number = parseDecimalComma(word);
            if (!number) return error({quoted(word), " is not a finite number", usableRangeText, "."});
            if (decimalCommaLine_ == 0) decimalCommaLine_ = line_;
        }
        values[count] = *number;
    }
    if (count < fewest) return error({quoted(keyword_), " takes at least ", fewest, " numbers, but has ", count, "."});
    return count;
}

void StatementReader::warnOfDecimalCommas(Warnings& warnings) const {
    if (decimalCommaLine_ == 0) return;
    warnings.add(ErrorCode::invalidModel,
                 {"line ", decimalCommaLine_, ": Numbers have decimal commas, which are read as points."});
}

Status StatementReader::error(std::initializer_list<MessagePart> message) const {
    return fail(ErrorCode::invalidModel, {"line ", line_, ": ", concat(message)});
}

} // namespace fwgl
