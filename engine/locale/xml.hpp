// Reads and writes both XML layouts. The legacy one has a <keylang>, the language whose texts are the keys, and its
// <langs> is one list of words.
#pragma once

#include "core/warnings.hpp"
#include "locale/string_table.hpp"

namespace fwgl::locale {

enum class Layout : uint8_t { current, legacy };

struct XmlFile {
    StringTable table;
    Layout layout = Layout::current;
    Warnings warnings;
};

/// `text` is UTF-8. Texts are kept exactly, with their spaces, and so are duplicate keys.
Result<XmlFile> readXml(std::string_view text);

/// In the legacy layout the first language is the <keylang>, and has an element only where its text is not the key.
Result<Buffer<char>> writeXml(const StringTable& table, Layout layout);

} // namespace fwgl::locale
