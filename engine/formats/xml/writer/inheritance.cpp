// What a part inherits from its model's file, and whether loading that file again would still give the same.
#include "formats/document/prefab.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/references/camera_textures.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl {
namespace {

/// Whether the node is a part of the model, under the parents that it has in the model's file.
bool isInPlace(const World& world, Slot model, Slot node) {
    const Prefab& prefab = *world.models[world.dataSlotOf(model)].prefab;
    while (node && node != model) {
        const uint32_t part = prefab.partOf(node);
        const Slot parent = world.graph.nodes[node].parent;
        if (!part || !parent || prefab.nodes()[part].parent != (parent == model ? 0 : prefab.partOf(parent)))
            return false;
        node = parent;
    }
    return node != 0;
}

/// The model's file binds a reference to one of its parts before any override has renamed that.
bool followsPart(const World& world, Slot model, const Reference& reference) {
    return reference.isToPart && world.graph.holds(reference.node) && isInPlace(world, model, reference.node.slot);
}

} // namespace

Slot modelAround(const World& world, Slot node) {
    for (Slot above = node; above; above = world.graph.nodes[above].parent) {
        if (world.kindOf(above) == Kind::model && world.models[world.dataSlotOf(above)].prefab)
            return isInPlace(world, above, node) ? above : 0;
    }
    return 0;
}

Result<bool> isStillInherited(WriteContext& context, Slot model, Slot node, const Component& component) {
    if (component.references.empty()) return true;
    World& world = *context.world;
    const Component existing{component.element};
    FWGL_TRY(readReferences(existing));
    if (existing.references.size() != component.references.size()) return false;
    Warnings ignored;
    for (size_t i = 0; i < existing.references.size(); ++i) {
        Reference& reference = component.references[i];
        FWGL_LET(text, formatReference(world, world.graph.rootOf(node), node, reference, ignored));
        if (!followsPart(world, model, reference) && text != existing.references[i].text) return false;
    }
    return true;
}

Status writeCameraTextures(WriteContext& context, Slot scene) {
    World& world = *context.world;
    FWGL_TRY(formatCameraSources(world, scene, *context.warnings));
    FWGL_LET(uses, cameraTexturesIn(world, scene));
    for (const auto& [node, slot] : uses) {
        Texture& texture = world.assets.textures[slot];
        if (markup::Element* existing = context.elementOf(texture.origin); existing && existing->is("texture")) {
            if (trim(existing->value("src").value_or("")) != texture.source)
                context.file.set(*existing, "src", texture.source);
            continue;
        }
        const Image& image = world.assets.images[texture.image];
        const Slot model = modelAround(world, node);
        // It then counts as the scene's own, and so is written.
        if (model && !followsPart(world, model, image.camera) && texture.source != image.address) texture.origin = 0;
    }
    return {};
}

} // namespace fwgl
