#include "animation/controller.hpp"

namespace fwgl::animation {
namespace {

/// A step that would take more has the rest played in the state that it has come to.
constexpr int mostTransitions = 64;

} // namespace

Result<uint32_t> Controller::find(std::string_view parameter, bool isTrigger) const {
    NameList names;
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].isTrigger != isTrigger) continue;
        if (parameters_[i].name == parameter) return i;
        names.add(parameters_[i].name);
    }
    return names.lacks(isTrigger ? "trigger" : "parameter", parameter);
}

Result<double> Controller::valueOf(std::string_view parameter) const {
    FWGL_LET(index, find(parameter, false));
    return parameters_[index].value;
}

Status Controller::setValue(std::string_view parameter, double value) {
    FWGL_LET(index, find(parameter, false));
    if (!isUsable(value))
        return invalid(
            {"The parameter ", quoted(parameter), " must be finite, not ", value, ". Numbers go", ofUsableSize, "."});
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
            return std::string_view(each.nodes[each.visits[each.visits.size() - 1].node].name);
        names.add(each.name);
    }
    return names.lacks("layer", layer);
}

Status Controller::checkSpeed(double wanted) const {
    return wanted >= 0 ? Status() : invalid({"A controller cannot run backward, though one of its states can."});
}

bool Controller::hasEvent(std::string_view event, NameList& names) const {
    bool has = Player::hasEvent(event, names) || event == "enter";
    names.add("enter");
    for (const Layer& layer : layers_) {
        for (const Node& node : layer.nodes) {
            for (const Point& point : node.points) {
                for (const Cue& cue : point.clip->cues) names.add(cue.name);
                has = has || std::ranges::find(point.clip->cues, event, &Cue::name) != point.clip->cues.end();
            }
        }
    }
    return has;
}

void Controller::stop(Context& context, double seconds) {
    Player::stop(context, seconds);
    fade_.out(seconds);
}

Controller::Mix Controller::mixOf(const Node& node) const {
    if (node.points.empty()) return {};
    const double value = node.parameter == none ? 0 : parameters_[node.parameter].value;
    const auto above = std::ranges::upper_bound(node.points, value, {}, &Point::at);
    const Point& first = above == node.points.begin() ? *above : above[-1];
    const Point& second = above == node.points.end() ? first : *above;
    const double part = &first == &second ? 0 : (value - first.at) / (second.at - first.at);
    return {first.clip.get(), second.clip.get(), part, std::lerp(first.clip->duration, second.clip->duration, part)};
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

std::optional<double> Controller::waitFor(const Layer& layer, const Transition& transition, bool isFirst) const {
    const Visit& visit = layer.visits[layer.visits.size() - 1];
    // From any state means from any other, or a condition that stays true would start its state again for ever.
    const bool leaves =
        transition.from == none ? transition.to != visit.node || transition.hasTrigger : transition.from == visit.node;
    const auto isTrue = [&](const Condition& condition) { return holds(condition, isFirst); };
    if (!leaves || !std::ranges::all_of(transition.conditions, isTrue)) return std::nullopt;
    double wait = std::max(transition.after - visit.seconds, 0.0);
    if (transition.waitsForEnd && !visit.hasLapped) {
        const Node& node = layer.nodes[visit.node];
        if (node.speed == 0) return std::nullopt;
        wait = (node.speed < 0 ? visit.phase : 1 - visit.phase) * mixOf(node).duration / std::abs(node.speed);
    }
    // Parameters change between updates, so what does not wait is taken only at the start of one.
    return isFirst || wait > 0 ? std::optional(wait) : std::nullopt;
}

void Controller::play(Context& context, Layer& layer, double seconds) {
    size_t kept = 0;
    for (Visit& visit : layer.visits) {
        const Node& node = layer.nodes[visit.node];
        const Mix mix = mixOf(node);
        const double laps = mix.duration > 1e-9 ? seconds * node.speed / mix.duration : node.speed;
        if (&visit == &layer.visits.back() && mix.first && seconds > 0 && state != State::stopped) {
            const BoundClip& clip = mix.part > 0.5 ? *mix.second : *mix.first;
            announce(
                context, clip.cues,
                {visit.phase * clip.duration, laps * clip.duration, clip.duration, node.loops, visit.seconds == 0});
        }
        visit.hasLapped |= Stride{visit.phase, laps, 1}.reachesEnd();
        visit.phase = Stride{visit.phase, laps, 1, node.loops}.end();
        visit.seconds += seconds;
        visit.fade.advance(seconds);
        if (!visit.fade.isOut()) layer.visits[kept++] = visit;
    }
    layer.visits.truncate(kept);
}

void Controller::enter(Context& context, Layer& layer, const Transition& transition) {
    // With no room to fade, it cuts.
    if (!layer.visits.reserve(layer.visits.size() + 1)) layer.visits.clear();
    // All go in the same time, so that the weights always come to 1.
    for (Visit& visit : layer.visits) {
        visit.fade.rate = 0;
        visit.fade.out(transition.fade);
    }
    const Node& node = layer.nodes[transition.to];
    layer.visits.pushReserved({transition.to, Fade::in(transition.fade), node.speed < 0 ? 1.0 : 0.0});
    emit(context, "enter", node.name);
}

void Controller::advanceLayer(Context& context, Layer& layer, double seconds) {
    for (int count = 0; count < mostTransitions && state != State::stopped; ++count) {
        const Transition* soonest = nullptr;
        double soonestWait = 0;
        for (const Transition& transition : layer.transitions) {
            const std::optional<double> wait = waitFor(layer, transition, count == 0);
            if (!wait || *wait > seconds + 1e-9 || (soonest && *wait >= soonestWait)) continue;
            soonest = &transition;
            soonestWait = *wait;
        }
        if (!soonest) break;
        soonestWait = std::min(soonestWait, seconds);
        play(context, layer, soonestWait);
        seconds -= soonestWait;
        enter(context, layer, *soonest);
    }
    play(context, layer, seconds);
}

void Controller::advance(Context& context, double seconds) {
    fade_.advance(seconds);
    if (isPaused) return;
    time += seconds * speed;
    for (Layer& layer : layers_) advanceLayer(context, layer, seconds * speed);
    for (Parameter& parameter : parameters_) {
        if (parameter.isTrigger) parameter.value = 0;
    }
}

Status Controller::mixInto(Context& context, Mixer& mixer) {
    const Graph& graph = context.world->graph;
    for (Layer& layer : layers_) {
        for (const Visit& visit : layer.visits) {
            const auto [first, second, part, length] = mixOf(layer.nodes[visit.node]);
            if (!first) continue;
            FWGL_TRY(
                mixer.add(graph, *first, visit.phase * first->duration, visit.fade.weight * (1 - part), layer.mask));
            FWGL_TRY(mixer.add(graph, *second, visit.phase * second->duration, visit.fade.weight * part, layer.mask));
        }
        const double own = layer.weightParameter == none ? layer.weight : parameters_[layer.weightParameter].value;
        FWGL_TRY(mixer.closeLayer(context, std::clamp(own, 0.0, 1.0) * weight * fade_.weight));
    }
    return {};
}

} // namespace fwgl::animation
