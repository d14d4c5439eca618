// The per-frame update and the rest pose. The files named after this one have the rest of the class.
#include "animation/animation_system.hpp"

#include "animation/skinning/pose_table.hpp"

namespace fwgl::animation {

AnimationSystem& AnimationSystem::of(World& world) {
    if (!world.animation) world.animation = std::make_unique<AnimationSystem>(world);
    return static_cast<AnimationSystem&>(*world.animation);
}

Status AnimationSystem::advance(Slot scene, double seconds) {
    activeActions_.clear();
    activeConstraints_.clear();
    FWGL_TRY(animators.forEach([&](Animator& animator) -> Status {
        if (!context.isIn(scene, animator.node)) return {};
        FWGL_TRY(animator.advance(context, seconds));
        for (const auto& action : animator.actions) {
            if (action->state == Player::State::playing && !activeActions_.push(action.get())) return outOfMemory();
        }
        return !animator.ikConstraint || activeConstraints_.push(&*animator.ikConstraint) ? Status() : outOfMemory();
    }));
    FWGL_TRY(context.tweens.advance(context, scene, seconds));
    FWGL_TRY(ActionPlayer::advance(context, activeActions_, seconds));
    for (IkConstraint* ikConstraint : activeConstraints_) FWGL_TRY(ikConstraint->follow(context));
    return {};
}

Status AnimationSystem::deform(Slot scene) { return fillPoseTables(*context.world, context.deformers, scene); }

Result<const Mesh*> AnimationSystem::posedMesh(Slot node) {
    FWGL_TRY(poseMesh(*context.world, *context.deformers.find(node), posed_));
    return &posed_;
}

Status AnimationSystem::stopAll(Slot node, double fade) {
    context.tweens.stop(context, node);
    Animator* animator = animators.find(node);
    if (!animator) return {};
    animator->forEachPlayer([&](const auto& player) { player->stop(context, fade); });
    return animator->pose(context);
}

Status AnimationSystem::refresh(const Player& player) {
    Animator* animator = context.world->graph.holds(player.owner) ? animators.find(player.owner.slot) : nullptr;
    return animator ? animator->pose(context) : Status();
}

void AnimationSystem::forget(Slot node) {
    context.tweens.stop(context, node);
    for (Slot at = node; at; at = context.world->graph.nodes[at].parent) {
        if (Animator* animator = animators.find(at)) animator->mixer.releaseShared(context, node);
    }
    if (Animator* animator = animators.find(node)) {
        animator->forEachPlayer([&](const auto& player) { player->stop(context, 0); });
        animator->mixer.releaseAll(context, node);
    }
    animators.remove(node);
    context.deformers.remove(node);
    skinErrors_.remove(node);
}

Status AnimationSystem::rest(Slot top) {
    World& world = *context.world;
    Buffer<ValueSnapshot> authored;
    for (Slot at = world.graph.nodes[top].parent; at; at = world.graph.nodes[at].parent) {
        if (Animator* animator = animators.find(at)) FWGL_TRY(animator->mixer.listRest(context, top, authored));
    }
    // Later snapshots win. A tween's start value goes last, since it predates a clip's rest value.
    Buffer<ValueSnapshot> tweened;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const Slot node = walk.node();
        if (Animator* animator = animators.find(node)) FWGL_TRY(animator->mixer.listRest(context, 0, authored));
        if (!context.tweens.listRest(node, tweened)) return outOfMemory();
        if (world.kindOf(node) == Kind::joint &&
            !authored.push(
                {{world.graph.handleOf(node), 0, AnimationTarget::Type::joint}, {context.authoredAngles(node), 0}}))
            return outOfMemory();
    }
    if (!authored.append(tweened) || !played_.reserve(authored.size())) return outOfMemory();
    for (const ValueSnapshot& snapshot : authored) {
        played_.pushReserved(ValueSnapshot::of(context, snapshot.target));
        FWGL_TRY(snapshot.restore(context));
    }
    return {};
}

void AnimationSystem::resume() {
    // Only rebuilding a mesh can fail, and the next update retries that.
    for (size_t i = played_.size(); i-- > 0;) std::ignore = played_[i].restore(context);
    played_.clear();
}

} // namespace fwgl::animation
