#include "scene/properties/scratch_object.hpp"

#include "scene/graph/nodes.hpp"

namespace fwgl {

Status ScratchObject::make(World& world, Kind kind, Slot original) {
    clear();
    Assets& assets = world.assets;
    Result<Slot> made = Slot{0};
    if (kind == Kind::material) made = assets.addMaterial(original ? assets.materials[original] : Material());
    else if (kind == Kind::texture) made = assets.addTexture("");
    else made = original ? copyNode(world, original) : createNode(world, kind);
    if (!made) return made.status();
    world_ = &world;
    kind_ = kind;
    slot_ = *made;
    if (isProcedural(kind)) world.procedural(slot_).isDraft = true;
    if (kind == Kind::texture && original) assets.updateTexture(slot_, assets.textures[original]);
    return {};
}

void ScratchObject::clear() {
    const Slot slot = std::exchange(slot_, 0);
    if (!slot) return;
    if (kind_ == Kind::material) world_->assets.releaseMaterial(slot);
    else if (kind_ == Kind::texture) world_->assets.releaseTexture(slot);
    else destroyNode(*world_, slot);
}

bool isSame(const Property& property, const Value& a, const Value& b) {
    if (a.present != b.present || a.text != b.text) return false;
    return !a.present || std::equal(&a.numbers.x, &a.numbers.x + property.width(), &b.numbers.x);
}

} // namespace fwgl
