#include "locale/xml.hpp"

namespace fwgl::locale {
namespace {

/// XML 1.0 has no way at all to write these. 1.1 takes references to them.
bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r'; }

struct Character {
    uint32_t code = 0;
    size_t length = 0;
};

/// The character at the start of `text`, if a reader would refuse it or take it for a line's end.
Character fragileStart(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (isControl(text[0]) || first == '\r' || first == 0x7F) return {first, 1};
    if (first == 0xC2 && text.size() > 1 && (static_cast<unsigned char>(text[1]) & 0xE0U) == 0x80)
        return {static_cast<unsigned char>(text[1]), 2};
    if (first == 0xE2 && text.starts_with("\xE2\x80\xA8")) return {0x2028, 3};
    return {};
}

void writeText(Output& out, std::string_view text) {
    // Many readers drop a text that is all space.
    const bool isBlank = trim(text).empty();
    size_t written = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const Character fragile = isBlank ? Character{static_cast<uint32_t>(c), 1} : fragileStart(text.substr(at));
        if (fragile.length == 0 && c != '&' && c != '<' && c != '>') continue;
        out << text.substr(written, at - written);
        if (c == '&') out << "&amp;";
        else if (c == '<') out << "&lt;";
        else if (c == '>') out << "&gt;";
        else out << concat({"&#", fragile.code, ";"});
        written = at + std::max<size_t>(fragile.length, 1);
    }
    out << text.substr(written);
}

void writeElement(Output& out, std::string_view name, std::string_view text) {
    if (text.empty()) return;
    out << "    <" << name << ">";
    writeText(out, text);
    out << "</" << name << ">\n";
}

void writeComments(Output& out, std::string_view indent, std::string_view comments) {
    for (size_t end = comments.find(commentEnd); end != std::string_view::npos; end = comments.find(commentEnd)) {
        out << indent << "<!--" << comments.substr(0, end) << "-->\n";
        comments.remove_prefix(end + commentEnd.size());
    }
}

bool hasControls(const Table& table) {
    for (size_t row = 0; row < table.rowCount(); ++row) {
        for (size_t column = 0; column < table.columnCount(); ++column) {
            if (std::ranges::any_of(table.cell(row, column), isControl)) return true;
        }
    }
    return false;
}

} // namespace

Result<Buffer<char>> writeXml(const Table& table, Layout layout) {
    const std::vector<std::string>& languages = table.languages();
    if (languages.empty()) return invalid({"A table needs a language."});
    Output out;
    out << "<?xml version=\"" << (hasControls(table) ? "1.1" : "1.0") << "\" encoding=\"UTF-8\"?>\n";
    writeComments(out, "", table.comments);
    out << "<root>\n";
    if (layout == Layout::old) {
        out << "  <keylang>" << languages[0] << "</keylang>\n  <langs>" << languages[0];
        for (size_t i = 1; i < languages.size(); ++i) out << " " << languages[i];
        out << "</langs>\n";
    } else {
        out << "  <langs>\n";
        for (const std::string& code : languages) writeElement(out, "lang", code);
        out << "  </langs>\n";
    }
    for (size_t row = 0; row < table.rowCount(); ++row) {
        writeComments(out, "  ", table.cell(row, commentsColumn));
        out << "  <tr>\n";
        writeElement(out, "key", table.key(row));
        writeElement(out, "note", table.cell(row, noteColumn));
        const bool keyServes = layout == Layout::old && table.text(row, 0) == table.key(row);
        for (size_t i = keyServes ? 1 : 0; i < languages.size(); ++i)
            writeElement(out, languages[i], table.text(row, i));
        out << "  </tr>\n";
    }
    out << "</root>\n";
    return out.finish();
}

} // namespace fwgl::locale
