#include "core/xml_text.hpp"
#include "locale/xml.hpp"

namespace fwgl::locale {
namespace {

/// XML 1.0 has no way at all to write these. 1.1 takes references to them.
bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r'; }

void writeText(TextBuilder& out, std::string_view text) {
    // Many parsers drop text that is all whitespace, so that is escaped too.
    const std::string_view special = trim(text).empty() ? " \t\n" : "&<>";
    while (!text.empty()) {
        const auto [verbatim, escaped] = xml::takeEscaped(text, special, xml::EscapeFor::xml11);
        out << verbatim << escaped;
    }
}

void writeElement(TextBuilder& out, std::string_view name, std::string_view text) {
    if (text.empty()) return;
    out << "    <" << name << ">";
    writeText(out, text);
    out << "</" << name << ">\n";
}

void writeComments(TextBuilder& out, std::string_view indent, std::string_view comments) {
    for (size_t end = comments.find(commentEnd); end != std::string_view::npos; end = comments.find(commentEnd)) {
        out << indent << "<!--" << comments.substr(0, end) << "-->\n";
        comments.remove_prefix(end + commentEnd.size());
    }
}

bool hasControls(const StringTable& table) {
    for (size_t row = 0; row < table.rowCount(); ++row) {
        for (size_t column = 0; column < table.columnCount(); ++column) {
            if (std::ranges::any_of(table.cell(row, column), isControl)) return true;
        }
    }
    return false;
}

} // namespace

Result<Buffer<char>> writeXml(const StringTable& table, Layout layout) {
    const std::vector<std::string>& languages = table.languages();
    if (languages.empty()) return invalid({"A table needs a language."});
    TextBuilder out;
    out << "<?xml version=\"" << (hasControls(table) ? "1.1" : "1.0") << "\" encoding=\"UTF-8\"?>\n";
    writeComments(out, "", table.comments);
    out << "<root>\n";
    if (layout == Layout::legacy) {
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
        const bool isTextTheKey = layout == Layout::legacy && table.text(row, 0) == table.key(row);
        for (size_t i = isTextTheKey ? 1 : 0; i < languages.size(); ++i)
            writeElement(out, languages[i], table.text(row, i));
        out << "  </tr>\n";
    }
    out << "</root>\n";
    return out.finish();
}

} // namespace fwgl::locale
