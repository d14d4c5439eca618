#include "animation/state_machine/controller.hpp"

namespace fwgl::animation {

/// Per update. Any time left after this many is spent in the state reached.
constexpr int maxTransitions = 64;

Result<uint32_t> Controller::find(std::string_view parameter, bool isTrigger) const {
    NameList names;
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].isTrigger != isTrigger) continue;
        if (parameters_[i].name == parameter) return i;
        names.add(parameters_[i].name);
    }
    return names.notFound(isTrigger ? "trigger" : "parameter", parameter);
}

Result<double> Controller::valueOf(std::string_view parameter) const {
    FWGL_LET(index, find(parameter, false));
    return parameters_[index].value;
}

Status Controller::setValue(std::string_view parameter, double value) {
    FWGL_LET(index, find(parameter, false));
    if (!isUsable(value))
        return invalid({"The parameter ", quoted(parameter), " must be finite, not ", value, ". Numbers go",
                        usableRangeText, "."});
    parameters_[index].value = value;
    return {};
}

Status Controller::trigger(std::string_view parameter) {
    FWGL_LET(index, find(parameter, true));
    parameters_[index].value = 1;
    return {};
}

Result<std::string_view> Controller::nameIn(std::string_view layer) const {
    NameList names;
    for (const Layer& each : layers_) {
        if (layer.empty() || each.name == layer)
            return std::string_view(each.states[each.activeStates[each.activeStates.size() - 1].stateIndex].name);
        names.add(each.name);
    }
    return names.notFound("layer", layer);
}

Status Controller::checkSpeed(double wanted) const {
    return wanted >= 0 ? Status() : invalid({"A controller cannot run backward, though one of its states can."});
}

bool Controller::hasEvent(std::string_view event, NameList& names) const {
    bool has = Player::hasEvent(event, names) || event == "enter";
    names.add("enter");
    for (const Layer& layer : layers_) {
        for (const MachineState& machineState : layer.states) {
            for (const BlendPoint& point : machineState.points) {
                for (const EventMarker& marker : point.clip->markers) names.add(marker.name);
                has = has ||
                      std::ranges::find(point.clip->markers, event, &EventMarker::name) != point.clip->markers.end();
            }
        }
    }
    return has;
}

void Controller::stop(AnimationContext& context, double seconds) {
    Player::stop(context, seconds);
    fade_.out(seconds);
}

Controller::BlendPair Controller::blendOf(const MachineState& machineState) const {
    if (machineState.points.empty()) return {};
    const double value = machineState.parameter == none ? 0 : parameters_[machineState.parameter].value;
    const auto above = std::ranges::upper_bound(machineState.points, value, {}, &BlendPoint::at);
    const BlendPoint& first = above == machineState.points.begin() ? *above : above[-1];
    const BlendPoint& second = above == machineState.points.end() ? first : *above;
    const double t = &first == &second ? 0 : (value - first.at) / (second.at - first.at);
    return {first.clip.get(), second.clip.get(), t, std::lerp(first.clip->duration, second.clip->duration, t)};
}

bool Controller::holds(const Condition& condition, bool seesTriggers) const {
    const Parameter& parameter = parameters_[condition.parameter];
    const double value = parameter.isTrigger && !seesTriggers ? 0 : parameter.value;
    switch (condition.test) {
    case Condition::Test::above: return value > condition.value;
    case Condition::Test::below: return value < condition.value;
    case Condition::Test::atLeast: return value >= condition.value;
    case Condition::Test::atMost: return value <= condition.value;
    case Condition::Test::equal: return value == condition.value;
    default: return value != condition.value;
    }
}

std::optional<double> Controller::timeUntil(const Layer& layer, const Transition& transition, bool isFirst) const {
    const ActiveState& active = layer.activeStates[layer.activeStates.size() - 1];
    // "Any state" excludes the destination, or a condition that stays true would restart it for ever.
    const bool leaves = transition.from == none ? transition.to != active.stateIndex || transition.hasTrigger
                                                : transition.from == active.stateIndex;
    const auto isTrue = [&](const Condition& condition) { return holds(condition, isFirst); };
    if (!leaves || !std::ranges::all_of(transition.conditions, isTrue)) return std::nullopt;
    double wait = std::max(transition.after - active.seconds, 0.0);
    if (transition.waitsForEnd && !active.hasReachedEnd) {
        const MachineState& machineState = layer.states[active.stateIndex];
        if (machineState.speed == 0) return std::nullopt;
        wait = (machineState.speed < 0 ? active.phase : 1 - active.phase) * blendOf(machineState).duration /
               std::abs(machineState.speed);
    }
    // Parameters change only between updates, so a transition with no wait fires only at the start of one.
    return isFirst || wait > 0 ? std::optional(wait) : std::nullopt;
}

double Controller::weightOf(const Layer& layer) const {
    const double own = layer.weightParameter == none ? layer.weight : parameters_[layer.weightParameter].value;
    return std::clamp(own, 0.0, 1.0) * weight * fade_.weight;
}

void Controller::addRootMotion(Layer& layer, double seconds, MotionMixer& motion) const {
    for (const ActiveState& active : layer.activeStates) {
        const MachineState& machineState = layer.states[active.stateIndex];
        const BlendPair blend = blendOf(machineState);
        if (!blend.first) continue;
        const double phaseRate = blend.duration > 1e-9 ? machineState.speed / blend.duration : 0;
        for (const auto& [clip, share] : {std::pair(blend.first, 1 - blend.t), std::pair(blend.second, blend.t)}) {
            motion.add({clip, machineState.mode, active.phase * clip->duration, phaseRate * clip->duration,
                        machineState.loops, share, active.fade},
                       layer.mask);
        }
    }
    motion.advance(seconds);
}

void Controller::play(AnimationContext& context, Layer& layer, double seconds, MotionMixer* motion) {
    if (motion) addRootMotion(layer, seconds, *motion);
    size_t kept = 0;
    for (ActiveState& active : layer.activeStates) {
        const MachineState& machineState = layer.states[active.stateIndex];
        const BlendPair blend = blendOf(machineState);
        const double phaseDelta =
            blend.duration > 1e-9 ? seconds * machineState.speed / blend.duration : machineState.speed;
        if (&active == &layer.activeStates.back() && blend.first && seconds > 0 && state != State::stopped) {
            const BoundClip& clip = blend.t > 0.5 ? *blend.second : *blend.first;
            emitMarkers(context, clip.markers,
                        {active.phase * clip.duration, phaseDelta * clip.duration, clip.duration, machineState.loops,
                         active.seconds == 0});
        }
        active.hasReachedEnd |= TimeStep{active.phase, phaseDelta, 1}.reachesEnd();
        active.phase = TimeStep{active.phase, phaseDelta, 1, machineState.loops}.end();
        active.seconds += seconds;
        active.fade.advance(seconds);
        if (!active.fade.isOut()) layer.activeStates[kept++] = active;
    }
    layer.activeStates.truncate(kept);
}

void Controller::enter(AnimationContext& context, Layer& layer, const Transition& transition) {
    // Out of memory, cut to the new state instead of cross-fading.
    if (!layer.activeStates.reserve(layer.activeStates.size() + 1)) layer.activeStates.clear();
    // Cross-fade: all fades take the same time, so the weights always sum to 1.
    for (ActiveState& active : layer.activeStates) {
        active.fade.rate = 0;
        active.fade.out(transition.fade);
    }
    const MachineState& machineState = layer.states[transition.to];
    layer.activeStates.pushReserved({transition.to, Fade::in(transition.fade), machineState.speed < 0 ? 1.0 : 0.0});
    emit(context, "enter", machineState.name);
}

void Controller::advanceLayer(AnimationContext& context, Layer& layer, double seconds, MotionMixer* motion) {
    for (int count = 0; count < maxTransitions && state != State::stopped; ++count) {
        const Transition* soonest = nullptr;
        double soonestWait = 0;
        for (const Transition& transition : layer.transitions) {
            const std::optional<double> wait = timeUntil(layer, transition, count == 0);
            if (!wait || *wait > seconds + 1e-9 || (soonest && *wait >= soonestWait)) continue;
            soonest = &transition;
            soonestWait = *wait;
        }
        if (!soonest) break;
        soonestWait = std::min(soonestWait, seconds);
        play(context, layer, soonestWait, motion);
        seconds -= soonestWait;
        enter(context, layer, *soonest);
    }
    play(context, layer, seconds, motion);
    if (motion) motion->blendLayer(weightOf(layer));
}

void Controller::advance(AnimationContext& context, double seconds, MotionMixer* motion) {
    fade_.advance(seconds);
    if (isPaused) return;
    time += seconds * speed;
    for (Layer& layer : layers_) advanceLayer(context, layer, seconds * speed, motion);
    for (Parameter& parameter : parameters_) {
        if (parameter.isTrigger) parameter.value = 0;
    }
}

Status Controller::mixInto(AnimationContext& context, Mixer& mixer) {
    for (Layer& layer : layers_) {
        for (const ActiveState& active : layer.activeStates) {
            const MachineState& machineState = layer.states[active.stateIndex];
            const BlendPair blend = blendOf(machineState);
            if (!blend.first) continue;
            for (const auto& [clip, share] : {std::pair(blend.first, 1 - blend.t), std::pair(blend.second, blend.t)}) {
                const ClipSample sample{clip, active.phase * clip->duration, active.fade.weight * share, &layer.mask};
                FWGL_TRY(machineState.mode.mix(context, mixer, owner.slot, sample));
            }
        }
        FWGL_TRY(mixer.blendLayer(context, weightOf(layer)));
    }
    return {};
}

} // namespace fwgl::animation
