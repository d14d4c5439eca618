#include "scene/components/component_store.hpp"

#include "core/memory.hpp"
#include "scene/world.hpp"

namespace fwgl {

Component Component::of(component::Element element) {
    return {std::make_shared<const component::Element>(std::move(element))};
}

Status addComponent(World& world, Slot node, const Component& component) {
    FWGL_LET(list, world.components.findOrAdd(node));
    size_t bytes = growthOf(*list) + component.base.size();
    for (const Reference& reference : component.references) bytes += sizeof reference + reference.text.size();
    if (!hasRoomFor(bytes)) return outOfMemory();
    Component added = component;
    FWGL_TRY(addReferences(world, node, added));
    list->push_back(std::move(added));
    // A scene's components follow those inherited from the model's file, and so override them.
    for (size_t i = list->size() - 1; component.isInherited && i > 0 && !(*list)[i - 1].isInherited; --i)
        std::swap((*list)[i], (*list)[i - 1]);
    return {};
}

Status copyComponents(World& world, Slot original, Slot copy) {
    if (world.components.empty() && !world.animation) return {};
    for (Traversal from(world.graph, original), to(world.graph, copy); from; from.step(), to.step()) {
        FWGL_LET(components, world.componentsOf(from.node()));
        if (world.components.has(from.node())) FWGL_TRY(world.components.findOrAdd(to.node()).status());
        for (const Component& component : components) FWGL_TRY(addComponent(world, to.node(), component));
    }
    return {};
}

} // namespace fwgl
