#include "animation/tweens/tween.hpp"

#include "animation/player.hpp"

namespace fwgl::animation {
namespace {

/// An empty table keeps its memory up to this many rows.
constexpr size_t rowsKept = 64;

/// The target that a clip would use: a tween of Euler angles sets the `rotation` property, but a clip sets the
/// quaternion.
AnimationTarget clipTargetOf(const AnimationTarget& target) {
    const bool isAngles =
        target.type == AnimationTarget::Type::nodeProperty && allProperties()[target.index].name == "rotation";
    return isAngles ? AnimationTarget{target.node, 0, AnimationTarget::Type::rotation} : target;
}

dvec4 interpolate(const AnimationTarget& target, const dvec4& from, const dvec4& to, double amount) {
    if (target.type != AnimationTarget::Type::rotation) return amount == 1 ? to : glm::mix(from, to, amount);
    const auto floats = [](const dvec4& q) { return std::bit_cast<Float4>(vec4(q)); };
    return std::bit_cast<vec4>(slerp(floats(from), floats(to), static_cast<float>(amount)));
}

} // namespace

Status Tweens::start(AnimationContext& context, Slot node, uint32_t id, const Timing& timing,
                     std::span<const TweenValues::EndValue> endValues) {
    Graph& graph = context.world->graph;
    // Each row finishes at most one tween. Reserving for that means that finishing cannot fail.
    if (!tracks_.reserve(count_ + endValues.size()) || !finished.reserve(finished.size() + count_ + endValues.size()) ||
        (node >= firstRows_.size() && !firstRows_.resize(graph.nodes.size())))
        return outOfMemory();
    graph.nodes[node].hasAnimation = true;
    for (const TweenValues::EndValue& endValue : endValues) {
        addTrack(context, {.to = endValue.value,
                           .time = -timing.delay,
                           .duration = timing.yoyo ? timing.seconds * 2 : timing.seconds,
                           .target = endValue.target,
                           .node = node,
                           .id = id,
                           .next = firstRows_[node],
                           .easing = timing.easing,
                           .loops = timing.loops,
                           .yoyo = timing.yoyo,
                           .isDiscrete = endValue.isDiscrete});
    }
    return {};
}

void Tweens::addTrack(AnimationContext& context, TweenTrack track) {
    for (uint32_t row = track.next; row; row = tracks_[row - 1].next) {
        TweenTrack& earlier = tracks_[row - 1];
        if (clipTargetOf(earlier.target) != clipTargetOf(track.target)) continue;
        // A yoyo that interrupts another inherits its home, so a button pressed twice still returns to its size.
        track.hasHome = earlier.hasHome && earlier.yoyo && track.yoyo && earlier.target == track.target;
        if (!track.hasHome) commit(context, earlier);
        track.next = earlier.next;
        finishIfGone(track.node, std::exchange(earlier, track).id);
        return;
    }
    ++count_;
    if (firstFree_) {
        const uint32_t row = firstRows_[track.node] = firstFree_;
        firstFree_ = std::exchange(tracks_[row - 1], track).next;
    } else {
        tracks_.pushReserved(track);
        firstRows_[track.node] = static_cast<uint32_t>(tracks_.size());
    }
}

Status Tweens::advance(AnimationContext& context, Slot scene, double seconds) {
    for (uint32_t row = 1; row <= tracks_.size(); ++row) {
        TweenTrack& track = tracks_[row - 1];
        if (!track.id || !context.isIn(scene, track.node)) continue;
        const double delta = track.time < 0 ? track.time + seconds : seconds;
        if (delta < 0 || (delta == 0 && track.duration > 0)) {
            track.time += seconds;
            continue;
        }
        if (!track.hasBegun) FWGL_TRY(begin(context, row));
        const TimeStep step{std::max(track.time, 0.0), delta, track.duration, track.loops};
        const bool completes = step.reachesEnd();
        track.time = step.end();
        FWGL_TRY(move(context, row, completes ? 1 : track.time / track.duration));
        if (!completes) continue;
        if (!track.yoyo) commit(context, track);
        remove(row);
    }
    shrink();
    return {};
}

Status Tweens::begin(AnimationContext& context, uint32_t row) {
    if (row > progress_.size() && !progress_.resize(tracks_.size())) return outOfMemory();
    TweenTrack& track = tracks_[row - 1];
    Progress& progress = progress_[row - 1];
    const AnimationTarget target = clipTargetOf(track.target);
    const auto present = [&](const ValueSnapshot& snapshot) {
        return snapshot.form == ValueSnapshot::Form::unset ? track.to : readTarget(context, track.target);
    };
    const ValueSnapshot shown = progress.before = ValueSnapshot::of(context, target);
    progress.from.shown = progress.from.rest = present(shown);
    if (const uint32_t rest = context.rests.find(*context.world, target)) {
        context.rests.adoptEdit(context, rest, target);
        progress.before = context.rests[rest].snapshot;
        progress.before.target = target;
        // Only the node can convert a quaternion or a look-at point to Euler angles.
        FWGL_TRY(progress.before.restore(context));
        progress.from.rest = present(progress.before);
        FWGL_TRY(shown.restore(context));
    }
    if (target == anglesTarget(target.node)) progress.before.value = {context.authoredAngles(target.node.slot), 0};
    if (!track.hasHome) progress.home = progress.from;
    track.hasBegun = track.hasHome = true;
    return {};
}

/// A tween overrides clips, and also tweens the rest value that they will restore.
Status Tweens::move(AnimationContext& context, uint32_t row, double t) {
    const TweenTrack& track = tracks_[row - 1];
    Progress& progress = progress_[row - 1];
    const AnimationTarget target = clipTargetOf(track.target);
    const uint32_t rest = context.rests.find(*context.world, target);
    if (track.yoyo && t > 0.5) {
        progress.from = progress.home;
        if (!rest) progress.from.shown = progress.from.rest;
    }
    if (track.yoyo) t = 1 - std::abs(1 - (2 * t));
    double amount = t == 0 || t == 1 ? t : applyEasing(track.easing, t);
    if (track.isDiscrete && amount != 1) amount = 0;
    if (rest) {
        FWGL_TRY(writeTarget(context, track.target, interpolate(track.target, progress.from.rest, track.to, amount)));
        context.rests.adopt(context, rest, target);
    }
    FWGL_TRY(writeTarget(context, track.target, interpolate(track.target, progress.from.shown, track.to, amount)));
    if (rest) context.rests[rest].shown = readTarget(context, target);
    return {};
}

void Tweens::commit(AnimationContext& context, const TweenTrack& track) {
    const AnimationTarget target = clipTargetOf(track.target);
    const uint32_t rest = track.hasBegun ? context.rests.find(*context.world, target) : 0;
    if (!rest || context.rests[rest].playing > 0) return;
    context.rests.adopt(context, rest, target);
    ++context.rests[rest].edits;
}

void Tweens::stop(AnimationContext& context, Slot node) {
    if (!firstOf(node)) return;
    while (const uint32_t row = firstOf(node)) {
        commit(context, tracks_[row - 1]);
        remove(row);
    }
    shrink();
}

void Tweens::remove(uint32_t row) {
    TweenTrack& track = tracks_[row - 1];
    uint32_t* link = &firstRows_[track.node];
    while (*link != row) link = &tracks_[*link - 1].next;
    *link = std::exchange(track.next, std::exchange(firstFree_, row));
    --count_;
    finishIfGone(track.node, std::exchange(track.id, 0));
}

bool Tweens::has(Slot node, uint32_t id) const {
    bool isFound = false;
    forEachId(node, [&](uint32_t other) { isFound |= other == id; });
    return isFound;
}

void Tweens::finishIfGone(Slot node, uint32_t id) {
    if (!has(node, id)) finished.pushReserved(id);
}

/// Frees the table after a burst of tweens, so that it costs neither memory nor time in each update.
void Tweens::shrink() {
    if (count_ > 0 || tracks_.size() <= rowsKept) return;
    tracks_ = {};
    progress_ = {};
    firstFree_ = 0;
}

bool Tweens::listRest(Slot node, Buffer<ValueSnapshot>& snapshots) const {
    for (uint32_t row = firstOf(node); row; row = tracks_[row - 1].next) {
        if (tracks_[row - 1].hasBegun && !snapshots.push(progress_[row - 1].before)) return false;
    }
    return true;
}

} // namespace fwgl::animation
