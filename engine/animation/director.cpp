// What a Director does while things play. director_setup.cpp has how they come to.
#include "animation/director.hpp"

#include "animation/pose_table.hpp"

namespace fwgl::animation {

Director& Director::of(World& world) {
    if (!world.motion) world.motion = std::make_unique<Director>(world);
    return static_cast<Director&>(*world.motion);
}

Status Director::advance(Slot scene, double seconds) {
    acting_.clear();
    reaching_.clear();
    FWGL_TRY(animators.forEach([&](Animator& animator) -> Status {
        if (!context.isIn(scene, animator.node)) return {};
        FWGL_TRY(animator.advance(context, seconds));
        for (const auto& action : animator.actions) {
            if (action->state == Player::State::playing && !acting_.push(action.get())) return outOfMemory();
        }
        return !animator.reach || reaching_.push(&*animator.reach) ? Status() : outOfMemory();
    }));
    FWGL_TRY(context.tweens.advance(context, scene, seconds));
    FWGL_TRY(ActionPlayer::advance(context, acting_, seconds));
    for (Reach* reach : reaching_) FWGL_TRY(reach->follow(context));
    return {};
}

Status Director::deform(Slot scene) { return fillPoseTables(*context.world, context.deformers, scene); }

Result<const Mesh*> Director::posedMesh(Slot node) {
    FWGL_TRY(poseMesh(*context.world, *context.deformers.find(node), posed_));
    return &posed_;
}

Status Director::stopAll(Slot node, double fade) {
    context.tweens.stop(context, node);
    Animator* animator = animators.find(node);
    if (!animator) return {};
    animator->forEachPlayer([&](const auto& player) { player->stop(context, fade); });
    return animator->pose(context);
}

Status Director::refresh(const Player& player) {
    Animator* animator = context.world->graph.holds(player.owner) ? animators.find(player.owner.slot) : nullptr;
    return animator ? animator->pose(context) : Status();
}

void Director::forget(Slot node) {
    context.tweens.stop(context, node);
    for (Slot at = node; at; at = context.world->graph.nodes[at].parent) {
        if (Animator* animator = animators.find(at)) animator->mixer().giveBackShared(context, node);
    }
    if (Animator* animator = animators.find(node)) {
        animator->forEachPlayer([&](const auto& player) { player->stop(context, 0); });
        animator->mixer().giveBackAll(context, node);
    }
    animators.remove(node);
    context.deformers.remove(node);
    skinFaults_.remove(node);
}

Status Director::rest(Slot top) {
    World& world = *context.world;
    Buffer<Snapshot> authored;
    for (Slot at = world.graph.nodes[top].parent; at; at = world.graph.nodes[at].parent) {
        if (Animator* animator = animators.find(at)) FWGL_TRY(animator->mixer().listRest(context, top, authored));
    }
    // Later snapshots have the last word, and what a tween found is older than what a clip would give back.
    Buffer<Snapshot> tweened;
    for (Walk walk(world.graph, top); walk; walk.step()) {
        const Slot node = walk.node();
        if (Animator* animator = animators.find(node)) FWGL_TRY(animator->mixer().listRest(context, 0, authored));
        if (!context.tweens.listRest(node, tweened)) return outOfMemory();
        if (world.kindOf(node) == Kind::joint &&
            !authored.push({{world.graph.handleOf(node), 0, Target::Type::joint}, {context.authoredAngles(node), 0}}))
            return outOfMemory();
    }
    if (!authored.append(tweened)) return outOfMemory();
    if (!played_.reserve(authored.size())) return outOfMemory();
    for (const Snapshot& snapshot : authored) {
        played_.pushReserved(Snapshot::of(context, snapshot.target));
        FWGL_TRY(snapshot.restore(context));
    }
    return {};
}

void Director::resume() {
    // Only a mesh that has to be made again can fail, and the next update asks for it afresh.
    for (size_t i = played_.size(); i-- > 0;) std::ignore = played_[i].restore(context);
    played_.clear();
}

} // namespace fwgl::animation
