// Texts by key and language. They all lie in one block, so a table costs eight bytes a cell more than its text.
#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/hash_index.hpp"

namespace fwgl::locale {

constexpr size_t mostLanguages = 1000;
/// For a row or a language.
constexpr size_t none = SIZE_MAX;
/// Comments are kept as one text, with this after each, since no comment can hold it.
constexpr std::string_view commentEnd = "-->";

/// A row's first columns. One for each language follows them.
enum Column : uint8_t { keyColumn, noteColumn, commentsColumn, firstTextColumn };

class Table {
public:
    /// Refuses what cannot be the name of an XML element, and a code that is there already.
    Status addLanguage(std::string_view code);
    /// In any letter case, and with `_` for `-`.
    [[nodiscard]] size_t findLanguage(std::string_view code) const;
    [[nodiscard]] const std::vector<std::string>& languages() const { return languages_; }

    /// Its cells are empty, which for a text means that it is missing.
    Status addRow(uint32_t line);
    /// `text` must not lie in this table.
    Status set(size_t row, size_t column, std::string_view text);

    [[nodiscard]] size_t rowCount() const { return lines_.size(); }
    [[nodiscard]] size_t columnCount() const { return firstTextColumn + languages_.size(); }
    /// It is good until the next `set`.
    [[nodiscard]] std::string_view cell(size_t row, size_t column) const;
    [[nodiscard]] std::string_view key(size_t row) const { return cell(row, keyColumn); }
    [[nodiscard]] std::string_view text(size_t row, size_t language) const {
        return cell(row, firstTextColumn + language);
    }
    /// 0 for a row that came from no file.
    [[nodiscard]] uint32_t line(size_t row) const { return lines_[row]; }
    /// For messages: "line 12", "row 3" or "entry 2".
    [[nodiscard]] std::string place(size_t row) const;

    std::string unit = "line"; ///< What `line` counts.
    std::string comments;      ///< Those at the top of the file.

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

/// Finds the first row that has a key.
class KeyIndex {
public:
    explicit KeyIndex(const Table& table) : table_(&table) {}

    Status build();
    [[nodiscard]] size_t find(std::string_view key) const;

private:
    const Table* table_;
    HashIndex index_;
};

/// Text of any length, which remembers whether memory ran out.
class Output {
public:
    Output& operator<<(std::string_view text) {
        fits_ = fits_ && characters_.append(text);
        return *this;
    }
    Result<Buffer<char>> finish();

private:
    Buffer<char> characters_;
    bool fits_ = true;
};

/// How a table crosses to and from TypeScript: its unit, its languages between spaces, its comments, and then the line
/// and the cells of each row, all with a zero after each.
Result<Buffer<char>> pack(const Table& table);
Result<Table> unpack(std::string_view text);

} // namespace fwgl::locale
