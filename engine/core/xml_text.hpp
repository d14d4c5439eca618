// Escapes text for XML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fwgl::xml {

/// XML 1.1 also needs references for DEL, the C1 controls and U+2028, which it would refuse or read as line breaks.
enum class EscapeFor : uint8_t { xml10, xml11 };

struct EscapedRun {
    std::string_view plain;
    std::string reference;
};

/// Removes from `text` all up to and including the next character that needs a reference. Those are the characters in
/// `special`, which must be below 64, and all control characters but tab and line feed. A zero byte is dropped, since
/// XML has no reference for it. This allocates nothing that grows with the text.
EscapedRun takeEscaped(std::string_view& text, std::string_view special, EscapeFor version);

/// The whole of `text`, escaped for XML 1.0 as `takeEscaped` does.
std::string escape(std::string_view text, std::string_view special);

/// The character of a predefined entity such as `amp`, or 0.
char entityCharacter(std::string_view name);

} // namespace fwgl::xml
