#pragma once

#include <string>

#include "core/numbers.hpp"
#include "core/warnings.hpp"

namespace fwgl {

/// The statements of an OBJ, MTL or STL file: a keyword and the rest of its line. Any line ends serve, a backslash
/// joins lines, and `#` starts a comment, except in a name such as 3ds Max's "Material #25".
class StatementReader {
public:
    explicit StatementReader(std::string_view text) : text_(text.substr(byteOrderMarkSize(text))) {}

    /// False at the end of the file.
    bool next();

    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] int line() const { return line_; }

    /// Passes over the next word, if it is one of these.
    void skipWord(std::string_view words) {
        if (std::string_view rest = rest_; indexOfWord(words, takeWord(rest)) >= 0) rest_ = rest;
    }

    /// Reads as many numbers as `values` holds, or as the line has, and returns how many. At least `fewest`.
    Result<size_t> readNumbers(std::span<double> values, size_t fewest);
    /// Some exporters format numbers by their system's locale.
    void warnOfDecimalCommas(Warnings& warnings) const;

    Status error(std::initializer_list<MessagePart> message) const;

private:
    std::string_view takeLine();

    std::string_view text_;
    std::string joined_;
    std::string_view keyword_;
    std::string_view rest_;
    int line_ = 0;
    int decimalCommaLine_ = 0;
};

} // namespace fwgl
