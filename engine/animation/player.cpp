#include "animation/player.hpp"

#include "core/memory.hpp"

namespace fwgl::animation {

/// The tolerance for accumulated rounding: sixty steps of 1/60 may fall short of a second.
constexpr double epsilon = 1e-9;

Status EventMarkers::add(double time, std::string_view name) {
    if (!hasRoomFor(name.size() + growthOf(*this))) return outOfMemory();
    insert(std::ranges::upper_bound(*this, time, {}, &EventMarker::time), {time, std::string(name)});
    return {};
}

double TimeStep::end() const {
    if (reachesEnd()) return delta < 0 ? 0 : duration;
    if (!loops || duration < epsilon) return std::clamp(from + delta, 0.0, duration);
    const double time = std::fmod(from + delta, duration);
    return time < 0 ? time + duration : time;
}

bool TimeStep::reachesEnd() const {
    if (duration < epsilon) return true;
    return !loops && (delta < 0 ? from + delta <= epsilon : from + delta >= duration - epsilon);
}

std::optional<double> TimeStep::distanceTo(double time) const {
    double ahead = delta < 0 ? from - time : time - from;
    // Each step includes times within epsilon past its end, so the next step must exclude them.
    if (ahead <= (isFirst ? -epsilon : epsilon)) {
        if (!loops || duration < epsilon) return std::nullopt;
        ahead += duration;
        if (!isFirst && ahead <= epsilon) ahead += duration;
    }
    return ahead <= std::abs(delta) + epsilon ? std::optional(ahead) : std::nullopt;
}

double Player::get(Field field) const {
    switch (field) {
    case Field::time: return time;
    case Field::speed: return speed;
    case Field::weight: return weight;
    case Field::loop: return loops ? 1 : 0;
    case Field::paused: return isPaused ? 1 : 0;
    case Field::duration: return duration;
    case Field::rootMotion: return hasRootMotion() ? 1 : 0;
    default: return state == State::playing ? 1 : 0;
    }
}

Status Player::set(AnimationContext& context, Field field, double value) {
    const std::string_view what =
        wordAt("time speed weight loop paused duration playing fade", static_cast<size_t>(field));
    const Range* range = field == Field::weight ? &schema::play::weight.range : nullptr;
    FWGL_TRY(
        checkValue({.name = what, .range = field == Field::stop ? &schema::play::fade.range : range}, {dvec4(value)}));
    if (field == Field::speed) FWGL_TRY(checkSpeed(value));
    switch (field) {
    case Field::time: return state == State::stopped ? Status() : seek(context, value);
    case Field::speed: speed = value; break;
    case Field::weight: weight = std::clamp(value, 0.0, 1.0); break;
    case Field::loop: loops = value != 0; break;
    case Field::paused: isPaused = value != 0; break;
    default: stop(context, value);
    }
    return {};
}

Status Player::listen(std::string_view event, double at) {
    if (event.empty()) {
        if (!isUsable(at) || at < 0 || at > duration + 1e-6)
            return invalid({"An event's time must be from 0 to the duration of ", duration, ", not ", at, "."});
        const bool isKnown = std::ranges::any_of(
            markers, [&](const EventMarker& marker) { return marker.name.empty() && marker.time == at; });
        if (!isKnown) FWGL_TRY(markers.add(at, ""));
    } else if (NameList names; !hasEvent(event, names)) {
        return names.notFound("event", event);
    }
    hasListeners_ = true;
    return {};
}

bool Player::hasEvent(std::string_view event, NameList& names) const {
    for (const char* own : {"end", "loop", "stop"}) names.add(own);
    for (const EventMarker& marker : markers) names.add(marker.name);
    return event == "end" || event == "loop" || event == "stop" ||
           std::ranges::find(markers, event, &EventMarker::name) != markers.end();
}

Status Player::seek(AnimationContext& /*context*/, double to) {
    // Seeking to exactly the duration does not wrap to 0, so that a slider can show the last pose.
    time = to >= 0 && to <= duration ? to : TimeStep{0, to, duration, loops}.end();
    isFresh = true;
    if (state == State::ended) state = State::playing;
    return {};
}

void Player::stop(AnimationContext& context, double /*fade*/) {
    if (std::exchange(state, State::stopped) != State::stopped) emit(context, "stop");
}

void Player::emit(AnimationContext& context, std::string_view event, std::string_view detail, double at) const {
    if (!hasListeners_ || !handle) return;
    std::vector<PlayerEvent>& events = context.events;
    if (hasRoomFor(growthOf(events) + event.size() + detail.size()))
        events.push_back({handle, std::string(event), std::string(detail), at});
}

void Player::emitMarkers(AnimationContext& context, const EventMarkers& passed, const TimeStep& step) const {
    if (!hasListeners_) return;
    const double toEnd = step.delta < 0 ? step.from : step.duration - step.from;
    const bool wraps =
        step.loops && !step.reachesEnd() && step.distanceTo(step.delta < 0 ? 0 : step.duration).has_value();
    for (const bool isNextLoop : {false, true}) {
        if (isNextLoop && wraps) emit(context, "loop");
        for (size_t i = 0; i < passed.size(); ++i) {
            const EventMarker& marker = passed[step.delta < 0 ? passed.size() - 1 - i : i];
            const std::optional<double> distance = step.distanceTo(std::min(marker.time, step.duration));
            const double inThisLoop = std::abs(marker.time - step.from);
            if (distance && (std::abs(*distance - inThisLoop) > 1e-6 || *distance > toEnd + 1e-6) == isNextLoop)
                emit(context, marker.name, {}, marker.time);
        }
    }
}

TimeStep Player::timeStepFor(double seconds) {
    return {time, seconds * speed, duration, loops, std::exchange(isFresh, false)};
}

bool Player::tick(AnimationContext& context, double seconds) {
    if (isPaused || seconds * speed == 0) return false;
    const TimeStep step = timeStepFor(seconds);
    if (state == State::ended && step.reachesEnd() && step.end() == time) return false;
    time = step.end();
    if (state == State::stopped) return true;
    emitMarkers(context, markers, step);
    state = step.reachesEnd() ? State::ended : State::playing;
    if (state == State::ended) emit(context, "end");
    return true;
}

void Fade::out(double seconds) {
    if (seconds <= epsilon) weight = 0;
    // Never slow down a fade-out that is in progress.
    rate = std::min(rate, weight > 0 ? -weight / seconds : -1);
}

bool Fade::advance(double seconds) {
    const double before = std::exchange(weight, std::clamp(weight + (rate * seconds), 0.0, 1.0));
    if (rate < 0 && weight < epsilon) weight = 0;
    return weight != before;
}

} // namespace fwgl::animation
