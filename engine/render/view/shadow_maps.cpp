#include "render/view/shadow_maps.hpp"

#include "core/memory.hpp"
#include "render/view/custom_shaders.hpp"

namespace fwgl {
namespace {

/// Maps a part of a square viewport's NDC to the whole of it.
dmat4 cropMatrix(const Rect& part, uint32_t side) {
    const dvec2 size(part.width, part.height);
    dmat4 crop(1);
    crop[0].x = side / size.x;
    crop[1].y = side / size.y;
    crop[3] = dvec4((dvec2(side) - (2.0 * dvec2(part.x, part.y)) - size) / size, 0, 1);
    return crop;
}

} // namespace

Status ShadowMapCache::start(World& world, Slot scene, const PassBuilder& camera, Stamp timeChanged, Frame& frame) {
    world_ = &world;
    scene_ = scene;
    camera_ = &camera;
    timeChanged_ = timeChanged;
    frame_ = &frame;
    previousCount_ = frame.shadows.size();
    frame.shadows.clear();
    return changes_.update(camera.pass().spaces) ? Status() : outOfMemory();
}

/// An opaque caster's shadow does not depend on its material, unless that has a custom shader.
Stamp ShadowMapCache::materialsChanged(const Pass& pass) const {
    const Assets& assets = world_->assets;
    Stamp changed = 0;
    for (const Draw& draw : pass.draws) {
        const BatchKey& key = pass.keyOf(draw);
        if (!key.castsShadow) continue;
        const bool isCustom = customShaderOf(assets, key) != nullptr;
        if (isCustom || key.alpha != AlphaClass::opaque || key.clipper) changed = std::max(changed, assets.latest());
        if (isCustom)
            changed = std::max({changed, camera_->changed(), shaderInputsChanged(assets, key.material, timeChanged_)});
    }
    return changed;
}

Status ShadowMapCache::add(const dmat4& toLight, const dmat4& projection, ShadowPass map) {
    const size_t index = frame_->shadows.size();
    if (!ensureReserve() || !frame_->shadows.reserve(index + 1)) return outOfMemory();
    if (index == entries_.size()) entries_.push_back(std::make_unique<Entry>());
    Entry& entry = *entries_[index];
    const bool hasSameLayers = entry.whole.layers == camera_->layers;
    entry.whole.layers = entry.damaged.layers = camera_->layers;
    FWGL_TRY(entry.whole.build(*world_, scene_, toLight, projection));
    map.pass = &entry.whole.pass();
    map.changed = map.changedBefore = entry.map.changed;

    const uint32_t side = map.tile.width;
    const dmat4 toClip = multiply(projection, toLight);
    const bool isSameMap = index < previousCount_ && hasSameLayers && toClip == entry.toClip &&
                           map.layer == entry.map.layer && map.tile == entry.map.tile &&
                           materialsChanged(*map.pass) < map.changed;
    const Rect damage = isSameMap ? changes_.damageIn(*map.pass, side) : Rect{0, 0, side, side};
    if (damage.width > 0) map.changed = nextStamp();
    if (damage.width > 0 && damage.width * damage.height < side * side / 2) {
        FWGL_TRY(entry.damaged.build(*world_, scene_, toLight, multiply(cropMatrix(damage, side), projection)));
        map.repair = &entry.damaged.pass();
        map.damage = {map.tile.x + damage.x, map.tile.y + damage.y, damage.width, damage.height};
    }
    entry.toClip = toClip;
    entry.map = map;
    frame_->shadows.pushReserved(map);
    return {};
}

} // namespace fwgl
