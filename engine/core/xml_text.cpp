#include "core/xml_text.hpp"

#include <utility>

#include "core/text.hpp"

namespace fwgl::xml {
namespace {

constexpr std::string_view entityCharacters = "&<>\"'";
constexpr std::string_view entityNames = "amp lt gt quot apos";

std::string referenceTo(uint8_t code) {
    const size_t entity = entityCharacters.find(static_cast<char>(code));
    if (entity != std::string_view::npos) return concat({"&", wordAt(entityNames, entity), ";"});
    return code == 0 ? "" : concat({"&#", code, ";"});
}

} // namespace

EscapedRun takeEscaped(std::string_view& text, std::string_view special, EscapeFor version) {
    uint64_t mask = UINT32_MAX & ~(1U << '\t') & ~(1U << '\n');
    for (const char c : special) mask |= uint64_t{1} << c;
    const std::string_view all = std::exchange(text, {});
    for (size_t at = 0; at < all.size(); ++at) {
        const auto take = [&](size_t length, std::string reference) {
            text = all.substr(at + length);
            return EscapedRun{all.substr(0, at), std::move(reference)};
        };
        const auto byte = static_cast<uint8_t>(all[at]);
        if (byte < 64 && ((mask >> byte) & 1) != 0) return take(1, referenceTo(byte));
        if (byte < 0x7F || version == EscapeFor::xml10) continue;
        const auto next = static_cast<uint8_t>(at + 1 < all.size() ? all[at + 1] : 0);
        if (byte == 0x7F) return take(1, referenceTo(byte));
        if (byte == 0xC2 && (next & 0xE0) == 0x80) return take(2, referenceTo(next));
        if (all.substr(at).starts_with("\xE2\x80\xA8")) return take(3, "&#8232;");
    }
    return {all, ""};
}

std::string escape(std::string_view text, std::string_view special) {
    std::string escaped;
    while (!text.empty()) {
        const auto [plain, reference] = takeEscaped(text, special, EscapeFor::xml10);
        escaped.append(plain).append(reference);
    }
    return escaped;
}

char entityCharacter(std::string_view name) {
    const int index = indexOfWord(entityNames, name);
    return index < 0 ? '\0' : entityCharacters[static_cast<size_t>(index)];
}

} // namespace fwgl::xml
