// The texture properties of materials and scenes.
#pragma once

#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// In the order of MaterialMap or SceneMap. Other kinds have none.
std::string_view mapNames(Kind kind);

/// `owner` is a material's slot or a scene's.
std::span<const Slot> mapsOf(const World& world, Kind kind, Slot owner);
/// The maps of a node's material, or a scene's own.
std::span<const Slot> mapsUsedBy(const World& world, Slot node);
void setMap(World& world, Kind kind, Slot owner, size_t map, Slot texture);

/// Makes a material `pbr`, unless its model has been chosen.
void implyPbr(World& world, Slot material);

constexpr bool isPbrMap(Kind kind, size_t map) { return kind == Kind::material && ((pbrMaps >> map) & 1U) != 0; }

/// Empty unless the node is a scene.
inline std::span<const Slot> postEffectsOf(const World& world, Slot node) {
    return world.kindOf(node) == Kind::scene ? world.scenes[world.dataSlotOf(node)].postEffects
                                             : std::span<const Slot>();
}
/// Appends one to the scene's list.
inline Status addPostEffect(World& world, Slot scene, Slot material) {
    std::vector<Slot>& effects = world.scene(scene).postEffects;
    if (effects.size() == limits::postEffects)
        return fail(ErrorCode::limitExceeded, {"A scene has at most ", limits::postEffects, " post effects."});
    if (!ensureReserve()) return outOfMemory();
    effects.push_back(material);
    world.assets.retainMaterial(material);
    return {};
}

constexpr bool isShaderMap(Kind kind, size_t map) {
    return kind == Kind::material && static_cast<MaterialMap>(map) == MaterialMap::shader;
}

} // namespace fwgl
