#include "animation/tween.hpp"

#include "animation/player.hpp"

namespace fwgl::animation {
namespace {

/// Tables of no more rows than this are kept when they are empty.
constexpr size_t rowsKept = 64;

/// As a clip would name it. A tween of degrees sets the property, and a clip the quaternion.
Target clipTargetOf(const Target& target) {
    const bool isAngles = target.type == Target::Type::ofNode && allProperties()[target.index].name == "rotation";
    return isAngles ? Target{target.node, 0, Target::Type::rotation} : target;
}

dvec4 between(const Target& target, const dvec4& from, const dvec4& to, double way) {
    if (target.type != Target::Type::rotation) return way == 1 ? to : glm::mix(from, to, way);
    const auto floats = [](const dvec4& q) { return std::bit_cast<Float4>(vec4(q)); };
    return std::bit_cast<vec4>(slerp(floats(from), floats(to), static_cast<float>(way)));
}

} // namespace

Status Tweens::start(Context& context, Slot node, uint32_t id, const Timing& timing,
                     std::span<const TweenValues::Goal> goals) {
    Graph& graph = context.world->graph;
    // Each row ends at most one tween, so that ending cannot fail.
    if (!tracks_.reserve(count_ + goals.size()) || !finished.reserve(finished.size() + count_ + goals.size()) ||
        (node >= firstRows_.size() && !firstRows_.resize(graph.nodes.size())))
        return outOfMemory();
    graph.nodes[node].hasMotion = true;
    for (const TweenValues::Goal& goal : goals) {
        addTrack(context, {.to = goal.value,
                           .time = -timing.delay,
                           .duration = timing.returns ? timing.seconds * 2 : timing.seconds,
                           .target = goal.target,
                           .node = node,
                           .id = id,
                           .next = firstRows_[node],
                           .easing = timing.easing,
                           .loops = timing.loops,
                           .returns = timing.returns,
                           .isDiscrete = goal.isDiscrete});
    }
    return {};
}

void Tweens::addTrack(Context& context, Track track) {
    for (uint32_t row = track.next; row; row = tracks_[row - 1].next) {
        Track& earlier = tracks_[row - 1];
        if (clipTargetOf(earlier.target) != clipTargetOf(track.target)) continue;
        // So that a button which is pressed twice still comes back to its own size.
        track.hasHome = earlier.hasHome && earlier.returns && track.returns && earlier.target == track.target;
        if (!track.hasHome) leave(context, earlier);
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

Status Tweens::advance(Context& context, Slot scene, double seconds) {
    for (uint32_t row = 1; row <= tracks_.size(); ++row) {
        Track& track = tracks_[row - 1];
        if (!track.id || !context.isIn(scene, track.node)) continue;
        const double by = track.time < 0 ? track.time + seconds : seconds;
        if (by < 0 || (by == 0 && track.duration > 0)) {
            track.time += seconds;
            continue;
        }
        if (!track.hasBegun) FWGL_TRY(begin(context, row));
        const Stride stride{std::max(track.time, 0.0), by, track.duration, track.loops};
        const bool arrives = stride.reachesEnd();
        track.time = stride.end();
        FWGL_TRY(move(context, row, arrives ? 1 : track.time / track.duration));
        if (!arrives) continue;
        if (!track.returns) leave(context, track);
        remove(row);
    }
    shrink();
    return {};
}

Status Tweens::begin(Context& context, uint32_t row) {
    if (row > progress_.size() && !progress_.resize(tracks_.size())) return outOfMemory();
    Track& track = tracks_[row - 1];
    Progress& progress = progress_[row - 1];
    const Target target = clipTargetOf(track.target);
    const auto present = [&](const Snapshot& snapshot) {
        return snapshot.form == Snapshot::Form::unset ? track.to : readTarget(context, track.target);
    };
    const Snapshot shown = progress.before = Snapshot::of(context, target);
    progress.from.shown = progress.from.rest = present(shown);
    if (const uint32_t rest = context.rests.find(*context.world, target)) {
        context.rests.adoptEdit(context, rest, target);
        progress.before = context.rests[rest].snapshot;
        progress.before.target = target;
        // Only the node can turn a quaternion or an aim into angles.
        FWGL_TRY(progress.before.restore(context));
        progress.from.rest = present(progress.before);
        FWGL_TRY(shown.restore(context));
    }
    if (target == anglesTarget(target.node)) progress.before.value = {context.authoredAngles(target.node.slot), 0};
    if (!track.hasHome) progress.home = progress.from;
    track.hasBegun = track.hasHome = true;
    return {};
}

/// A tween shows over clips, and moves the value that they will give back as it would have moved the property.
Status Tweens::move(Context& context, uint32_t row, double part) {
    const Track& track = tracks_[row - 1];
    Progress& progress = progress_[row - 1];
    const Target target = clipTargetOf(track.target);
    const uint32_t rest = context.rests.find(*context.world, target);
    if (track.returns && part > 0.5) {
        progress.from = progress.home;
        if (!rest) progress.from.shown = progress.from.rest;
    }
    if (track.returns) part = 1 - std::abs(1 - (2 * part));
    double way = part == 0 || part == 1 ? part : eased(track.easing, part);
    if (track.isDiscrete && way != 1) way = 0;
    if (rest) {
        FWGL_TRY(writeTarget(context, track.target, between(track.target, progress.from.rest, track.to, way)));
        context.rests.adopt(context, rest, target);
    }
    FWGL_TRY(writeTarget(context, track.target, between(track.target, progress.from.shown, track.to, way)));
    if (rest) context.rests[rest].shown = readTarget(context, target);
    return {};
}

void Tweens::leave(Context& context, const Track& track) {
    const Target target = clipTargetOf(track.target);
    const uint32_t rest = track.hasBegun ? context.rests.find(*context.world, target) : 0;
    if (!rest || context.rests[rest].playing > 0) return;
    context.rests.adopt(context, rest, target);
    ++context.rests[rest].edits;
}

void Tweens::stop(Context& context, Slot node) {
    if (!firstOf(node)) return;
    while (const uint32_t row = firstOf(node)) {
        leave(context, tracks_[row - 1]);
        remove(row);
    }
    shrink();
}

void Tweens::remove(uint32_t row) {
    Track& track = tracks_[row - 1];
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

/// After a burst of tweens, neither its memory nor its rows' place in each update is kept.
void Tweens::shrink() {
    if (count_ > 0 || tracks_.size() <= rowsKept) return;
    tracks_ = {};
    progress_ = {};
    firstFree_ = 0;
}

bool Tweens::listRest(Slot node, Buffer<Snapshot>& snapshots) const {
    for (uint32_t row = firstOf(node); row; row = tracks_[row - 1].next) {
        if (tracks_[row - 1].hasBegun && !snapshots.push(progress_[row - 1].before)) return false;
    }
    return true;
}

} // namespace fwgl::animation
