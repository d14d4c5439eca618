#include "scene/references/reference_text.hpp"

#include "core/memory.hpp"

namespace fwgl {
namespace {

/// One item of an attribute that holds references.
struct Item {
    const ReferenceType* type = nullptr;
    uint32_t element = 0;
    uint32_t number = 0;
    std::string_view text;

    [[nodiscard]] bool has(const Reference& reference) const {
        return reference.type == type && reference.element == element && reference.item == number;
    }
};

Result<Buffer<Item>> itemsIn(std::string_view words) {
    Buffer<Item> items;
    std::string_view element;
    uint32_t count = 0;
    while (!words.empty()) {
        const std::string_view word = takeUpTo('\0', words);
        if (word == ">" || word.empty()) continue;
        const std::string_view value = takeUpTo('\0', words);
        if (word.starts_with('<')) {
            element = word.substr(1);
            ++count;
            continue;
        }
        const ReferenceType* type = findReferenceType(element, word.substr(1));
        // Scene scope is for camera textures, whose references are stored in their images.
        if (!type || type->scope == ReferenceScope::scene) continue;
        FWGL_LET(texts, type->itemsIn(value));
        for (uint32_t i = 0; i < texts.size(); ++i) {
            if (!items.push({type, count - 1, i, texts[i]})) return outOfMemory();
        }
    }
    return items;
}

} // namespace

Status readReferences(const ComponentDeclaration& declaration) {
    FWGL_LET(items, itemsIn(declaration.words));
    if (!items.empty() && !hasRoomFor((items.size() * (sizeof(Reference) + 16)) + declaration.words.size()))
        return outOfMemory();
    declaration.references.clear();
    declaration.references.reserve(items.size());
    for (const Item& item : items)
        declaration.references.push_back({item.type, item.element, item.number, std::string(item.text)});
    return {};
}

Result<std::string> formatDeclaration(World& world, Slot top, Slot owner, const ComponentDeclaration& declaration,
                                      Warnings& warnings) {
    const std::string_view words = declaration.words;
    FWGL_LET(items, itemsIn(words));
    Buffer<char> formatted;
    const auto add = [&](std::string_view text) { return formatted.append(text); };
    auto reference = declaration.references.begin();
    const char* done = words.data();
    for (const Item& item : items) {
        if (!add({done, item.text.data()})) return outOfMemory();
        done = item.text.data() + item.text.size();
        // An id that stood for several nodes may have become several items, or none.
        for (const char* gap = ""; reference != declaration.references.end() && item.has(*reference); ++reference) {
            FWGL_LET(text, formatReference(world, top, owner, *reference, warnings));
            if (!add(std::exchange(gap, " ")) || !add(text)) return outOfMemory();
        }
    }
    if (!add({done, words.data() + words.size()}) || !hasRoomFor(formatted.size())) return outOfMemory();
    return std::string(formatted.data(), formatted.size());
}

} // namespace fwgl
