#include "locale/string_table.hpp"

namespace fwgl::locale {
namespace {

constexpr size_t maxCodeLength = 35;
constexpr std::string_view zero("\0", 1);

bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }

bool isCode(std::string_view code) {
    return !code.empty() && code.size() <= maxCodeLength && isLetter(code[0]) && indexOfWord("key note", code) < 0 &&
           std::ranges::all_of(code, [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; });
}

char normalize(char c) { return c == '_' ? '-' : toLower(c); }

} // namespace

Status StringTable::addLanguage(std::string_view code) {
    if (!isCode(code)) return invalid({quoted(code), " is not a language code such as de or pt-BR."});
    if (findLanguage(code) != none) return invalid({"The language ", quoted(code), " is listed twice."});
    if (languages_.size() == maxLanguages)
        return fail(ErrorCode::limitExceeded, {"A table has at most ", maxLanguages, " languages."});
    const size_t width = columnCount();
    Buffer<Cell> wider;
    if (!wider.resize(cells_.size() + rowCount())) return outOfMemory();
    for (size_t row = 0; row < rowCount(); ++row) std::copy_n(&cells_[row * width], width, &wider[row * (width + 1)]);
    cells_ = std::move(wider);
    languages_.emplace_back(code);
    return {};
}

size_t StringTable::findLanguage(std::string_view code) const {
    for (size_t i = 0; i < languages_.size(); ++i) {
        if (std::ranges::equal(languages_[i], code, {}, normalize, normalize)) return i;
    }
    return none;
}

Status StringTable::addRow(uint32_t line) {
    if (!lines_.reserve(rowCount() + 1) || !cells_.resize(cells_.size() + columnCount())) return outOfMemory();
    lines_.pushReserved(line);
    return {};
}

Status StringTable::set(size_t row, size_t column, std::string_view text) {
    const size_t start = characters_.size();
    if (text.size() > UINT32_MAX - start || !characters_.append(text)) return outOfMemory();
    cells_[(row * columnCount()) + column] = {static_cast<uint32_t>(start), static_cast<uint32_t>(text.size())};
    return {};
}

std::string_view StringTable::cell(size_t row, size_t column) const {
    const Cell found = cells_[(row * columnCount()) + column];
    return {characters_.data() + found.start, found.size};
}

std::string StringTable::locationOf(size_t row) const {
    return line(row) > 0 ? concat({unit, " ", line(row)}) : concat({"entry ", row + 1});
}

Result<NameMap> indexKeys(const StringTable& table) {
    NameMap rows;
    for (uint32_t row = 0; row < table.rowCount(); ++row) {
        if (!rows.find(table.key(row)) && !rows.add(table.key(row), row)) return outOfMemory();
    }
    return rows;
}

Result<Buffer<char>> TextBuilder::finish() {
    if (!fits_) return outOfMemory();
    return std::move(characters_);
}

Result<Buffer<char>> pack(const StringTable& table) {
    TextBuilder out;
    out << table.unit << zero;
    for (const std::string& code : table.languages()) out << (&code == table.languages().data() ? "" : " ") << code;
    out << zero << table.comments << zero;
    for (size_t row = 0; row < table.rowCount(); ++row) {
        out << concat({table.line(row)}) << zero;
        for (size_t column = 0; column < table.columnCount(); ++column) out << table.cell(row, column) << zero;
    }
    return out.finish();
}

Result<StringTable> unpack(std::string_view text) {
    StringTable table;
    table.unit = takeUpTo('\0', text);
    std::string_view codes = takeUpTo('\0', text);
    while (!codes.empty()) FWGL_TRY(table.addLanguage(takeWord(codes)));
    table.comments = takeUpTo('\0', text);
    for (size_t row = 0; !text.empty(); ++row) {
        uint32_t line = 0;
        for (const char digit : takeUpTo('\0', text)) line = (line * 10) + static_cast<uint32_t>(digit - '0');
        FWGL_TRY(table.addRow(line));
        for (size_t column = 0; column < table.columnCount(); ++column)
            FWGL_TRY(table.set(row, column, takeUpTo('\0', text)));
    }
    return table;
}

} // namespace fwgl::locale
