#include <tinyxml2.h>

#include <array>
#include <charconv>

#include "core/xml_scan.hpp"
#include "core/xml_text.hpp"
#include "locale/xml.hpp"

namespace fwgl::locale {
namespace {

using Element = tinyxml2::XMLElement;
using Node = tinyxml2::XMLNode;
using xml::malformed;

constexpr size_t npos = std::string_view::npos;
constexpr size_t maxReferenceLength = 32;

bool is(const Element& element, std::string_view name) { return equalsIgnoringCase(element.Name(), name); }

Status at(const Node& node, Status status) { return std::move(status).within({"line ", node.GetLineNum()}); }

Status append(Buffer<char>& out, std::string_view text) { return out.append(text) ? Status() : outOfMemory(); }

/// The character of a reference such as `amp` or `#x41`, or 0.
uint32_t characterOf(std::string_view name) {
    if (const char named = xml::entityCharacter(name)) return static_cast<uint8_t>(named);
    if (!name.starts_with('#')) return 0;
    const bool isHex = name.starts_with("#x");
    const char* end = std::to_address(name.end());
    uint32_t code = 0;
    if (std::from_chars(std::to_address(name.begin() + (isHex ? 2 : 1)), end, code, isHex ? 16 : 10).ptr != end)
        return 0;
    return code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : code;
}

/// tinyxml2 would do this, but it garbles the text around a reference that it does not know.
Status appendDecoded(Buffer<char>& out, std::string_view text) {
    for (size_t start = text.find('&'); start != npos; start = text.find('&')) {
        FWGL_TRY(append(out, text.substr(0, start)));
        text.remove_prefix(start + 1);
        const size_t end = text.substr(0, maxReferenceLength).find_first_of("; \t\n&");
        // As in "Salt & pepper", which can mean nothing else.
        if (end == npos || end == 0 || text[end] != ';') {
            FWGL_TRY(append(out, "&"));
            continue;
        }
        const uint32_t code = characterOf(text.substr(0, end));
        if (code == 0) {
            return fail(ErrorCode::malformedXml, {"XML has no &", text.substr(0, end),
                                                  "; reference. Type the character itself, or &amp; for the &."});
        }
        std::array<char, 4> bytes{};
        int length = 0;
        tinyxml2::XMLUtil::ConvertUTF32ToUTF8(code, bytes.data(), &length);
        FWGL_TRY(append(out, {bytes.data(), static_cast<size_t>(length)}));
        text.remove_prefix(end + 1);
    }
    return append(out, text);
}

class TableReader {
public:
    Result<XmlFile> read(const tinyxml2::XMLDocument& document) {
        const Element& root = *document.RootElement();
        if (is(root, "html")) return invalid({"This is a web page, not a file of translations. Check the address."});
        if (const Element* second = root.NextSiblingElement())
            return malformed(second->GetLineNum(), {"<", second->Name(), "> stands outside the root element"});
        if (const char* version = root.Attribute("version"); version && indexOfWord("1 1.0", trim(version)) < 0) {
            return fail(ErrorCode::unsupportedVersion,
                        {"The file is of version ", quoted(version), ", and this fwgl reads version 1. Update fwgl."});
        }
        FWGL_TRY(readLanguages(root));
        for (const Node* node = document.FirstChild(); node != &root; node = node->NextSibling()) noteComment(*node);
        file_.table.comments = std::exchange(comments_, {});
        for (const Node* node = root.FirstChild(); node; node = node->NextSibling()) FWGL_TRY(readChild(*node));
        for (const Node* node = root.NextSibling(); node; node = node->NextSibling()) noteComment(*node);
        file_.table.comments += comments_;
        return std::move(file_);
    }

private:
    /// The result is valid until the next call.
    Result<std::string_view> textOf(const Element& element) {
        text_.clear();
        for (const Node* node = element.FirstChild(); node; node = node->NextSibling()) {
            if (node->ToElement()) {
                return at(*node, invalid({"<", element.Name(), "> holds text, not <", node->Value(),
                                          ">. To show a < itself, type &lt;."}));
            }
            if (const tinyxml2::XMLText* text = node->ToText())
                FWGL_TRY(at(*node, text->CData() ? append(text_, text->Value()) : appendDecoded(text_, text->Value())));
        }
        return std::string_view(text_.data(), text_.size());
    }

    void noteComment(const Node& node) {
        if (node.ToComment()) comments_.append(node.Value()).append(commentEnd);
    }

    // NOLINTNEXTLINE(misc-no-recursion): it has been read, and so is only a few levels deep
    void noteComments(const Node& parent) {
        const Element* element = parent.ToElement();
        if (const tinyxml2::XMLAttribute* attribute = element ? element->FirstAttribute() : nullptr) {
            file_.warnings.add(ErrorCode::notSaved,
                               {"line ", parent.GetLineNum(), ": The attribute ", quoted(attribute->Name()),
                                " means nothing here, and is left out."});
        }
        noteComment(parent);
        for (const Node* node = parent.FirstChild(); node; node = node->NextSibling()) noteComments(*node);
    }

    Status addLanguages(const Element& element) {
        FWGL_LET(words, textOf(element));
        std::ranges::replace_if(text_, [](char c) { return c == ',' || c == ';'; }, ' ');
        for (auto code = takeWord(words); !code.empty(); code = takeWord(words)) {
            const bool isKeyLanguage = file_.layout == Layout::legacy && file_.table.findLanguage(code) == 0;
            if (!isKeyLanguage) FWGL_TRY(at(element, file_.table.addLanguage(code)));
        }
        return {};
    }

    Status readList(const Element& list) {
        if (!list.FirstChildElement()) return addLanguages(list);
        for (const Element* each = list.FirstChildElement(); each; each = each->NextSiblingElement()) {
            if (!is(*each, "lang"))
                return at(*each, invalid({"<langs> holds <lang> elements, not <", each->Name(), ">."}));
            FWGL_TRY(addLanguages(*each));
        }
        return {};
    }

    /// Adds the languages that an entry uses and <langs> lacks.
    Status addUnlisted(const Element& entry, bool hasList) {
        for (const Element* each = entry.FirstChildElement(); each; each = each->NextSiblingElement()) {
            if (columnOf(*each) != none) continue;
            FWGL_TRY(at(*each, file_.table.addLanguage(each->Name())));
            if (!hasList) continue;
            file_.warnings.add(
                ErrorCode::unknownName,
                {"line ", each->GetLineNum(), ": <", each->Name(),
                 "> is not among the <langs>, and is kept as one more language. List it, or mend its name."});
        }
        return {};
    }

    Status readLanguages(const Element& root) {
        const auto eachOf = [&](std::string_view name, auto work) -> Status {
            for (const Element* each = root.FirstChildElement(); each; each = each->NextSiblingElement()) {
                if (is(*each, name)) FWGL_TRY(work(*each));
            }
            return {};
        };
        const std::vector<std::string>& languages = file_.table.languages();
        FWGL_TRY(eachOf("keylang", [&](const Element& each) {
            FWGL_TRY(addLanguages(each));
            return languages.size() == 1 ? Status() : at(each, invalid({"<keylang> must name one language."}));
        }));
        if (!languages.empty()) file_.layout = Layout::legacy;
        FWGL_TRY(eachOf("langs", [&](const Element& each) { return readList(each); }));
        const bool hasList = !languages.empty();
        FWGL_TRY(eachOf("tr", [&](const Element& each) { return addUnlisted(each, hasList); }));
        if (!languages.empty()) return {};
        return at(root, invalid({"<", root.Name(), "> names no language. A file of translations starts with ",
                                 "<root><langs><lang>en</lang></langs>, and then has a <tr> for each key."}));
    }

    [[nodiscard]] size_t columnOf(const Element& element) const {
        if (is(element, "key")) return keyColumn;
        if (is(element, "note")) return noteColumn;
        const size_t language = file_.table.findLanguage(element.Name());
        return language == none ? none : firstTextColumn + language;
    }

    Status readChild(const Node& node) {
        const Element* element = node.ToElement();
        if (node.ToText() && !trim(node.Value()).empty())
            return at(node, invalid({"The text ", quoted(trim(node.Value())), " stands outside any <tr>."}));
        if (element && is(*element, "tr")) return readEntry(*element);
        if (element && !is(*element, "langs") && !is(*element, "keylang"))
            return at(node,
                      invalid({"<", element->Name(), "> is not known here. Each key and its texts go in a <tr>."}));
        noteComments(node);
        if (element) file_.table.comments += std::exchange(comments_, {});
        return {};
    }

    Status readEntry(const Element& entry) {
        StringTable& table = file_.table;
        const size_t row = table.rowCount();
        FWGL_TRY(table.addRow(static_cast<uint32_t>(entry.GetLineNum())));
        for (const Node* node = entry.FirstChild(); node; node = node->NextSibling()) {
            if (node->ToText() && !trim(node->Value()).empty())
                return at(*node, invalid({"The text ", quoted(trim(node->Value())), " is in no language's element."}));
            const Element* element = node->ToElement();
            if (!element) continue;
            const size_t column = columnOf(*element);
            if (!table.cell(row, column).empty())
                return at(*node, invalid({"This <tr> has <", element->Name(), "> twice. Take one out."}));
            FWGL_LET(text, textOf(*element));
            FWGL_TRY(table.set(row, column, text));
            if (column == keyColumn) key_ = text;
        }
        if (trim(table.key(row)).empty()) return at(entry, invalid({"This <tr> has no <key>, or an empty one."}));
        if (file_.layout == Layout::legacy && table.text(row, 0).empty())
            FWGL_TRY(table.set(row, firstTextColumn, key_));
        noteComments(entry);
        return table.set(row, commentsColumn, std::exchange(comments_, {}));
    }

    XmlFile file_;
    Buffer<char> text_;
    std::string key_;
    /// The comments since the last entry.
    std::string comments_;
};

const char* explain(tinyxml2::XMLError error) {
    switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "the file is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
        return "this element is not closed, or is closed by a tag with another name";
    case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed with -->";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "the file ends in text, or the text stands outside the root element";
    case tinyxml2::XML_ERROR_PARSING_DECLARATION: return "the <?xml ?> line is broken, or is not the first";
    default: return "an element is not closed, or a tag is broken. In a text, type &lt; for <";
    }
}

} // namespace

Result<XmlFile> readXml(std::string_view text) {
    FWGL_TRY(xml::checkNoZeroByte(text));
    if (const auto tag = xml::findCrowdedTag(text))
        return malformed(tag->surplusLine, {"a tag has too many attributes"});
    if (!xml::hasRoomToParse(text, sizeof(Element), sizeof(tinyxml2::XMLAttribute))) return outOfMemory();
    tinyxml2::XMLDocument document(false, tinyxml2::PEDANTIC_WHITESPACE);
    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
        return malformed(std::max(document.ErrorLineNum(), 1), {explain(document.ErrorID())});
    if (!document.RootElement()) return malformed(1, {"it has no root element"});
    return TableReader().read(document);
}

} // namespace fwgl::locale
