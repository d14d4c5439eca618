// A string table: texts by key and language. They share one block of memory, so a cell costs eight bytes more than its
// text.
#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/name_map.hpp"

namespace fwgl::locale {

constexpr size_t maxLanguages = 1000;
/// No such row or language.
constexpr size_t none = SIZE_MAX;
/// Comments are kept as one text, with this after each, since no comment can hold it.
constexpr std::string_view commentEnd = "-->";

/// A row's first columns. One for each language follows them.
enum Column : uint8_t { keyColumn, noteColumn, commentsColumn, firstTextColumn };

class StringTable {
public:
    /// Refuses what cannot be the name of an XML element, and a code that is there already.
    Status addLanguage(std::string_view code);
    /// Ignores letter case, and treats `_` as `-`.
    [[nodiscard]] size_t findLanguage(std::string_view code) const;
    [[nodiscard]] const std::vector<std::string>& languages() const { return languages_; }

    /// Its cells are empty, which for a text means that it is missing.
    Status addRow(uint32_t line);
    /// `text` must not point into this table.
    Status set(size_t row, size_t column, std::string_view text);

    [[nodiscard]] size_t rowCount() const { return lines_.size(); }
    [[nodiscard]] size_t columnCount() const { return firstTextColumn + languages_.size(); }
    /// Valid until the next `set`.
    [[nodiscard]] std::string_view cell(size_t row, size_t column) const;
    [[nodiscard]] std::string_view key(size_t row) const { return cell(row, keyColumn); }
    [[nodiscard]] std::string_view text(size_t row, size_t language) const {
        return cell(row, firstTextColumn + language);
    }
    /// 0 for a row that came from no file.
    [[nodiscard]] uint32_t line(size_t row) const { return lines_[row]; }
    /// For messages: "line 12", "row 3" or "entry 2".
    [[nodiscard]] std::string locationOf(size_t row) const;

    std::string unit = "line"; ///< What `line` counts.
    std::string comments;      ///< The comments at the top of the file.

private:
    struct Cell {
        uint32_t start = 0;
        uint32_t size = 0;
    };

    std::vector<std::string> languages_;
    Buffer<char> characters_;
    Buffer<Cell> cells_;
    Buffer<uint32_t> lines_;
};

/// Maps each key to its first row. Valid until the next `set`.
Result<NameMap> indexKeys(const StringTable& table);

/// Builds text of any length. A failed allocation is remembered, and reported by `finish`.
class TextBuilder {
public:
    TextBuilder& operator<<(std::string_view text) {
        fits_ = fits_ && characters_.append(text);
        return *this;
    }
    Result<Buffer<char>> finish();

private:
    Buffer<char> characters_;
    bool fits_ = true;
};

/// The form in which a table passes to and from TypeScript, as NUL-terminated strings: its unit, its space-separated
/// languages, its comments, and then the line and the cells of each row.
Result<Buffer<char>> pack(const StringTable& table);
Result<StringTable> unpack(std::string_view text);

} // namespace fwgl::locale
