#include "animation/clips/clip_library.hpp"
#include "core/name_map.hpp"

namespace fwgl::animation {
namespace {

/// For each component, the index of the last one that replaces it, or 0.
Result<Buffer<uint32_t>> findReplacements(std::span<const Component> components) {
    Buffer<uint32_t> replacements;
    if (!replacements.resize(components.size())) return outOfMemory();
    NameMap latest;
    for (auto i = static_cast<uint32_t>(components.size()); i-- > 0;) {
        const Component& component = components[i];
        if (!component.is("clip")) continue;
        const component::Element& element = *component.element;
        replacements[i] = latest.valueOf(element.text("name"));
        const bool replaces = component.origin == 0 && !component.isInherited && element.child("track") != nullptr;
        if (i > 0 && replaces && !replacements[i] && !latest.add(element.text("name"), i)) return outOfMemory();
    }
    return replacements;
}

} // namespace

Status dropReplacedClips(std::vector<Component>& components) {
    FWGL_LET(replacements, findReplacements(components));
    for (size_t i = 0; i < components.size(); ++i) {
        if (!replacements[i]) continue;
        // Inherited components must stay before the node's own. A replacement that has already moved is empty.
        Component& later = components[replacements[i]];
        components[i] = components[i].isInherited ? Component() : std::exchange(later, {});
    }
    std::erase_if(components, [](const Component& each) { return !each.element; });
    return {};
}

} // namespace fwgl::animation
