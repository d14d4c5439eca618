#include "animation/replaced_clips.hpp"

#include "animation/clause.hpp"
#include "core/names.hpp"

namespace fwgl::animation {
namespace {

/// For each declaration, the index of the last one that replaces it, or 0.
Result<Buffer<uint32_t>> findReplacements(std::span<const Declaration> declarations) {
    Buffer<uint32_t> replacements;
    if (!replacements.resize(declarations.size())) return outOfMemory();
    Names latest;
    for (auto i = static_cast<uint32_t>(declarations.size()); i-- > 0;) {
        const Declaration& declaration = declarations[i];
        if (!equalsIgnoringCase(declaration.name(), "clip")) continue;
        FWGL_LET(clause, Clause::parse(declaration.words));
        replacements[i] = latest.valueOf(clause.text("name"));
        const bool replaces = declaration.origin == 0 && !declaration.isInherited && clause.child("track") != nullptr;
        if (i > 0 && replaces && !replacements[i] && !latest.add(clause.text("name"), i)) return outOfMemory();
    }
    return replacements;
}

} // namespace

Status dropReplacedClips(std::vector<Declaration>& declarations) {
    FWGL_LET(replacements, findReplacements(declarations));
    for (size_t i = 0; i < declarations.size(); ++i) {
        if (!replacements[i]) continue;
        // Inherited declarations must stay before the node's own. A replacement that has already moved is empty.
        Declaration& later = declarations[replacements[i]];
        declarations[i] = declarations[i].isInherited ? Declaration() : std::exchange(later, {});
    }
    std::erase_if(declarations, [](const Declaration& each) { return each.words.empty(); });
    return {};
}

} // namespace fwgl::animation
