#include "animation/clips/replaced_clips.hpp"

#include "animation/element.hpp"
#include "core/name_map.hpp"

namespace fwgl::animation {
namespace {

/// For each declaration, the index of the last one that replaces it, or 0.
Result<Buffer<uint32_t>> findReplacements(std::span<const ComponentDeclaration> declarations) {
    Buffer<uint32_t> replacements;
    if (!replacements.resize(declarations.size())) return outOfMemory();
    NameMap latest;
    for (auto i = static_cast<uint32_t>(declarations.size()); i-- > 0;) {
        const ComponentDeclaration& declaration = declarations[i];
        if (!equalsIgnoringCase(declaration.name(), "clip")) continue;
        FWGL_LET(element, Element::parse(declaration.words));
        replacements[i] = latest.valueOf(element.text("name"));
        const bool replaces = declaration.origin == 0 && !declaration.isInherited && element.child("track") != nullptr;
        if (i > 0 && replaces && !replacements[i] && !latest.add(element.text("name"), i)) return outOfMemory();
    }
    return replacements;
}

} // namespace

Status dropReplacedClips(std::vector<ComponentDeclaration>& declarations) {
    FWGL_LET(replacements, findReplacements(declarations));
    for (size_t i = 0; i < declarations.size(); ++i) {
        if (!replacements[i]) continue;
        // Inherited declarations must stay before the node's own. A replacement that has already moved is empty.
        ComponentDeclaration& later = declarations[replacements[i]];
        declarations[i] = declarations[i].isInherited ? ComponentDeclaration() : std::exchange(later, {});
    }
    std::erase_if(declarations, [](const ComponentDeclaration& each) { return each.words.empty(); });
    return {};
}

} // namespace fwgl::animation
