#include "animation/blending/rest_values.hpp"

#include "animation/context.hpp"
#include "core/hash.hpp"

namespace fwgl::animation {
namespace {

RestValues::Key keyOf(const World& world, const AnimationTarget& target) {
    RestValues::Key key{target.node, target.index, static_cast<uint32_t>(target.type)};
    if (!target.isShared()) return key;
    const Slot owner = ownerOf(world, target);
    key.owner = target.type == AnimationTarget::Type::materialProperty ? world.assets.materials.handleOf(owner)
                                                                       : world.assets.textures.handleOf(owner);
    return key;
}

/// For a material or texture that the node no longer uses, but that other nodes may.
Status restoreAsset(World& world, const RestValues::Rest& rest) {
    const Assets& assets = world.assets;
    const Handle owner = rest.key.owner;
    const bool isMaterial = rest.snapshot.target.type == AnimationTarget::Type::materialProperty;
    if (!owner || !(isMaterial ? assets.materials.holds(owner) : assets.textures.holds(owner))) return {};
    return setProperty(world, owner.slot, allProperties()[rest.key.index],
                       {rest.snapshot.value, rest.snapshot.form != ValueSnapshot::Form::unset});
}

} // namespace

uint32_t RestValues::find(const World& world, const AnimationTarget& target) const {
    if (count_ == 0) return 0;
    const Key key = keyOf(world, target);
    return index_.find(hashValue(key), [&](uint32_t number) { return rests_[number - 1].key == key; });
}

bool RestValues::isFor(const World& world, uint32_t number, const AnimationTarget& target) const {
    return !target.isShared() || rests_[number - 1].key == keyOf(world, target);
}

Result<uint32_t> RestValues::acquire(AnimationContext& context, const AnimationTarget& target) {
    if (const uint32_t number = find(*context.world, target)) {
        adoptEdit(context, number, target);
        ++(*this)[number].users;
        return number;
    }
    if (!firstFree_ && !rests_.push({})) return outOfMemory();
    if (!firstFree_) firstFree_ = static_cast<uint32_t>(rests_.size());
    const Key key = keyOf(*context.world, target);
    const uint32_t number = firstFree_;
    if (!index_.add(hashValue(key), number)) return outOfMemory();
    firstFree_ = std::exchange((*this)[number], {.key = key, .users = 1}).users;
    ++count_;
    adopt(context, number, target);
    return number;
}

Status RestValues::release(AnimationContext& context, uint32_t number, const AnimationTarget& target, bool restores) {
    Rest& rest = (*this)[number];
    const bool isReached = isFor(*context.world, number, target);
    if (--rest.users > 0) {
        if (isReached) rest.shown = readTarget(context, target);
        return {};
    }
    rest.snapshot.target = target;
    Status status;
    if (restores) status = isReached ? rest.snapshot.restore(context) : restoreAsset(*context.world, rest);
    index_.remove(hashValue(rest.key), number);
    rest.users = std::exchange(firstFree_, number);
    if (--count_ == 0) *this = {};
    return status;
}

void RestValues::adoptEdit(AnimationContext& context, uint32_t number, const AnimationTarget& target) {
    Rest& rest = (*this)[number];
    if (rest.playing > 0) return;
    // The tolerance allows for the rounding of a rotation that saving has swapped out and back.
    const vec4 change = glm::abs(vec4(readTarget(context, target)) - rest.shown);
    if (!glm::any(glm::greaterThan(change, vec4(1e-6F)))) return;
    adopt(context, number, target);
    ++rest.edits;
}

void RestValues::adopt(AnimationContext& context, uint32_t number, const AnimationTarget& target) {
    Rest& rest = (*this)[number];
    rest.snapshot = ValueSnapshot::of(context, target);
    rest.value = rest.shown = readTarget(context, target);
}

} // namespace fwgl::animation
