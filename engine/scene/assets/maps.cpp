#include "scene/assets/maps.hpp"

namespace fwgl {

std::string_view mapNames(Kind kind) {
    if (kind == Kind::scene) return sceneMapNames;
    return kind == Kind::material ? materialMapNames : "";
}

std::span<const Slot> mapsOf(const World& world, Kind kind, Slot owner) {
    if (kind == Kind::scene) return world.scenes[world.dataSlotOf(owner)].maps;
    return kind == Kind::material ? world.assets.materials[owner].maps : std::span<const Slot>();
}

std::span<const Slot> mapsUsedBy(const World& world, Slot node) {
    const Slot material = world.graph.shapes[node].material;
    return material ? mapsOf(world, Kind::material, material) : mapsOf(world, world.kindOf(node), node);
}

void setMap(World& world, Kind kind, Slot owner, size_t map, Slot texture) {
    if (kind == Kind::scene) {
        world.assets.retainTexture(texture);
        world.assets.releaseTexture(std::exchange(world.scene(owner).maps[map], texture));
        return;
    }
    Material material = world.assets.materials[owner];
    material.maps[map] = texture;
    world.assets.updateMaterial(owner, material);
    if (texture && isPbrMap(kind, map)) implyPbr(world, owner);
}

void implyPbr(World& world, Slot material) {
    const Material& stored = world.assets.materials[material];
    if (stored.isModelChosen || stored.model != ShadingModel::phong) return;
    Material changed = stored;
    changed.model = ShadingModel::pbr;
    world.assets.updateMaterial(material, changed);
}

} // namespace fwgl
