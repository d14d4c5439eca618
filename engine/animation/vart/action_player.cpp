#include "animation/vart/action_player.hpp"

#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

/// Limits the work of one update when a very short action loops beside a very long one.
constexpr int maxSteps = 20000;

Slot findJoint(const World& world, Slot top, std::string_view name) {
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (world.kindOf(walk.node()) == Kind::joint && trim(nameOf(world, walk.node())) == name) return walk.node();
    }
    return findReferenced(world, {.kind = Kind::joint}, top, name);
}

Status jointNotFound(const World& world, Slot top, std::string_view name) {
    NameList names;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (world.kindOf(walk.node()) == Kind::joint) names.add(nameOf(world, walk.node()));
    }
    return names.notFound("joint", name);
}

} // namespace

ActionPlayer::ActionPlayer(std::shared_ptr<const Action> played) : action(std::move(played)) {
    name = action->name;
    duration = action->duration;
    loops = action->cycles;
}

Status ActionPlayer::bind(AnimationContext& context, Slot top, Warnings& warnings) {
    World& world = *context.world;
    const auto withLine = [&](Status status, int line) {
        return std::move(status).within({"The action ", quoted(name), ", line ", line});
    };
    if (!joints_.reserve(action->movements.size()) || !startPositions_.resize(action->segments.size()))
        return outOfMemory();
    for (const Action::Movement& movement : action->movements) {
        const Slot node = findJoint(world, top, movement.joint);
        joints_.pushReserved({world.graph.handleOf(node), node ? world.joint(node).angles : dvec3(0)});
    }
    for (const Action::Segment& segment : action->segments) {
        const Joint* joint = jointOf(world, segment);
        joints_[segment.movement].dofs |= 1U << segment.dof;
        if (!joint || segment.dof < joint->count) continue;
        return withLine(
            fail(ErrorCode::unknownName,
                 {"It moves ", wordAt("FLEX ADDUCT TWIST", segment.dof), ", degree of freedom number ", segment.dof + 1,
                  ", but the joint ", quoted(action->movements[segment.movement].joint), " has ", joint->count, "."}),
            segment.line);
    }
    const bool hasAny = std::ranges::any_of(joints_, [](const BoundJoint& joint) { return joint.node.slot != 0; });
    for (size_t i = 0; i < joints_.size(); ++i) {
        if (joints_[i].node) continue;
        Status error = withLine(jointNotFound(world, top, action->movements[i].joint), action->movements[i].line);
        if (!hasAny) return error;
        warnings.add(ErrorCode::unknownName, {error.error().message});
    }
    return {};
}

Status ActionPlayer::checkSpeed(double wanted) const {
    if (wanted >= 0) return {};
    return invalid({"An action cannot run backward, since its segments start from wherever the joints are."});
}

Status ActionPlayer::seek(AnimationContext& context, double to) {
    for (const auto& [node, atStart, dofs] : joints_) {
        if (context.world->graph.holds(node)) FWGL_TRY(context.playJoint(node.slot, atStart, dofs));
    }
    time = 0;
    loopCount_ = 0;
    isFresh = isAtBreakpoint_ = isSeeking_ = true;
    state = State::playing;
    const std::array self = {this};
    Status status = run(context, self, std::max(to, 0.0));
    isSeeking_ = false;
    return status;
}

double ActionPlayer::rate() const {
    if (state != State::playing) return 0;
    if (isSeeking_) return 1;
    return isPaused ? 0 : speed;
}

double ActionPlayer::nextBreakpoint() const {
    const double* breakpoint = std::ranges::upper_bound(action->breakpoints, time);
    return breakpoint == action->breakpoints.end() ? duration : *breakpoint;
}

const Joint* ActionPlayer::jointOf(World& world, const Action::Segment& segment) const {
    const Handle node = joints_[segment.movement].node;
    return world.graph.holds(node) ? &world.joint(node.slot) : nullptr;
}

void ActionPlayer::recordStarts(World& world, bool onlyStarting) {
    for (size_t i = 0; i < startPositions_.size(); ++i) {
        const Action::Segment& segment = action->segments[i];
        const Joint* joint = jointOf(world, segment);
        if (!joint || (onlyStarting ? segment.start != time : segment.start > time)) continue;
        const Dof& dof = joint->dofs[segment.dof];
        const double angle = joint->angles[static_cast<int>(segment.dof)];
        startPositions_[i] = dof.max - dof.min > 1e-9 ? (angle - dof.min) / (dof.max - dof.min) : 0;
    }
}

Status ActionPlayer::pose(AnimationContext& context) const {
    for (size_t i = startPositions_.size(); i-- > 0;) {
        const Action::Segment& segment = action->segments[i];
        const Joint* joint = segment.start < time && time <= segment.end ? jointOf(*context.world, segment) : nullptr;
        if (!joint) continue;
        const double position =
            segment.positionAt(time, startPositions_[i], (loopCount_ << 14) + static_cast<uint32_t>(i) + 1);
        const Dof& dof = joint->dofs[segment.dof];
        dvec3 angles = joint->angles;
        angles[static_cast<int>(segment.dof)] = std::lerp(dof.min, dof.max, std::clamp(position, 0.0, 1.0));
        FWGL_TRY(context.playJoint(joints_[segment.movement].node.slot, angles, 1U << segment.dof));
    }
    return {};
}

/// Advances to the nearest breakpoint of any player, and subtracts the time used from `seconds`.
Status ActionPlayer::step(AnimationContext& context, std::span<ActionPlayer* const> players, double& seconds) {
    double taken = seconds;
    for (ActionPlayer* player : players) {
        if (player->rate() == 0) continue;
        if (std::exchange(player->isAtBreakpoint_, false)) player->recordStarts(*context.world, true);
        taken = std::min(taken, (player->nextBreakpoint() - player->time) / player->rate());
    }
    seconds -= taken;
    for (ActionPlayer* player : players) {
        if (player->state != State::playing) continue;
        if (player->rate() > 0) {
            const double breakpoint = player->nextBreakpoint();
            player->time += taken * player->rate();
            player->isAtBreakpoint_ = player->time >= breakpoint - (1e-12 * std::max(breakpoint, 1.0));
            if (player->isAtBreakpoint_) player->time = breakpoint;
        }
        FWGL_TRY(player->pose(context));
        if (player->time < player->duration) continue;
        if (player->loops) {
            player->time = 0;
            ++player->loopCount_;
        } else {
            player->state = State::ended;
            player->emit(context, "end");
        }
    }
    return {};
}

/// Advances the clocks of looping players without evaluating their segments.
void ActionPlayer::skip(World& world, std::span<ActionPlayer* const> players, double seconds) {
    for (ActionPlayer* player : players) {
        if (player->rate() == 0) continue;
        const double end = player->time + (seconds * player->rate());
        const double time = player->loops ? std::fmod(end, player->duration) : std::min(end, player->nextBreakpoint());
        if (player->loops)
            player->loopCount_ +=
                static_cast<uint32_t>(std::fmod(std::nearbyint((end - time) / player->duration), 0x1p31));
        player->time = time;
        if (player->loops) player->recordStarts(world, false);
        player->isAtBreakpoint_ = true;
    }
}

Status ActionPlayer::run(AnimationContext& context, std::span<ActionPlayer* const> players, double seconds) {
    // Every segment ends at its target, so the pose depends on at most the last two loops of the slowest player.
    double history = 0;
    for (const ActionPlayer* player : players) {
        if (player->rate() > 0) history = std::max(history, 2 * player->duration / player->rate());
    }
    const bool isLong = seconds > 2 * history;
    for (int interval = 0; interval < (isLong ? 2 : 1); ++interval) {
        if (interval == 1) skip(*context.world, players, seconds - (2 * history));
        double left = isLong ? history : seconds;
        for (int steps = 0; left > 0 && steps < maxSteps; ++steps) FWGL_TRY(step(context, players, left));
        if (left > 0) skip(*context.world, players, left);
    }
    return {};
}

/// Union-find. A group's representative is its first player.
Status ActionPlayer::findGroups(const World& world, std::span<ActionPlayer* const> players) {
    const auto findRoot = [&](uint32_t at) {
        while (players[at]->group_ != at) at = players[at]->group_ = players[players[at]->group_]->group_;
        return at;
    };
    Buffer<uint32_t> users; // By joint: the 1-based index of a player that drives it.
    if (!users.resize(world.joints.endSlot())) return outOfMemory();
    for (uint32_t i = 0; i < players.size(); ++i) {
        players[i]->group_ = i;
        for (const BoundJoint& joint : players[i]->joints_) {
            if (!world.graph.holds(joint.node)) continue;
            const uint32_t other = std::exchange(users[world.dataSlotOf(joint.node.slot)], i + 1);
            if (!other) continue;
            const uint32_t ours = findRoot(i);
            const uint32_t theirs = findRoot(other - 1);
            players[std::max(ours, theirs)]->group_ = std::min(ours, theirs);
        }
    }
    for (uint32_t i = 0; i < players.size(); ++i) players[i]->group_ = findRoot(i);
    return {};
}

Status ActionPlayer::advance(AnimationContext& context, std::span<ActionPlayer*> players, double seconds) {
    if (players.empty()) return {};
    FWGL_TRY(findGroups(*context.world, players));
    const auto rankOf = [](const ActionPlayer* each) {
        return std::tuple(each->group_, each->priority, each->started);
    };
    std::ranges::sort(players, {}, rankOf);
    for (ActionPlayer* player : players) {
        if (player->rate() * seconds > 0) player->emitMarkers(context, player->markers, player->timeStepFor(seconds));
    }
    // Each breakpoint steps every player of its group, so unconnected groups run separately.
    while (!players.empty()) {
        size_t size = 1;
        while (size < players.size() && players[size]->group_ == players[0]->group_) ++size;
        FWGL_TRY(run(context, players.first(size), seconds));
        players = players.subspan(size);
    }
    return {};
}

} // namespace fwgl::animation
