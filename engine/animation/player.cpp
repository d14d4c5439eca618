#include "animation/player.hpp"

#include "core/memory.hpp"

namespace fwgl::animation {
namespace {

/// Sixty sixtieths may fall short of a second by this much.
constexpr double rounding = 1e-9;

} // namespace

Status Cues::add(double time, std::string_view name) {
    if (!hasRoomFor(name.size() + growthOf(*this))) return outOfMemory();
    insert(std::ranges::upper_bound(*this, time, {}, &Cue::time), {time, std::string(name)});
    return {};
}

double Stride::end() const {
    if (reachesEnd()) return by < 0 ? 0 : duration;
    if (!loops || duration < rounding) return std::clamp(from + by, 0.0, duration);
    const double time = std::fmod(from + by, duration);
    return time < 0 ? time + duration : time;
}

bool Stride::reachesEnd() const {
    if (duration < rounding) return true;
    return !loops && (by < 0 ? from + by <= rounding : from + by >= duration - rounding);
}

std::optional<double> Stride::distanceTo(double time) const {
    double ahead = by < 0 ? from - time : time - from;
    // Each stride takes what lies just past its end, so the next must leave that.
    if (ahead <= (isFirst ? -rounding : rounding)) {
        if (!loops || duration < rounding) return std::nullopt;
        ahead += duration;
        if (!isFirst && ahead <= rounding) ahead += duration;
    }
    return ahead <= std::abs(by) + rounding ? std::optional(ahead) : std::nullopt;
}

double Player::get(Field field) const {
    switch (field) {
    case Field::time: return time;
    case Field::speed: return speed;
    case Field::weight: return weight;
    case Field::loop: return loops ? 1 : 0;
    case Field::paused: return isPaused ? 1 : 0;
    case Field::duration: return duration;
    default: return state == State::playing ? 1 : 0;
    }
}

Status Player::set(Context& context, Field field, double value) {
    const std::string_view what =
        wordAt("time speed weight loop paused duration playing fade", static_cast<size_t>(field));
    const Range* range = field == Field::weight ? &unitRange : nullptr;
    FWGL_TRY(checkValue({.name = what, .range = field == Field::stop ? &notNegative : range}, {dvec4(value)}));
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
        const bool isKnown =
            std::ranges::any_of(cues, [&](const Cue& cue) { return cue.name.empty() && cue.time == at; });
        if (!isKnown) FWGL_TRY(cues.add(at, ""));
    } else if (NameList names; !hasEvent(event, names)) {
        return names.lacks("event", event);
    }
    isHeard_ = true;
    return {};
}

bool Player::hasEvent(std::string_view event, NameList& names) const {
    for (const char* own : {"end", "loop", "stop"}) names.add(own);
    for (const Cue& cue : cues) names.add(cue.name);
    return event == "end" || event == "loop" || event == "stop" ||
           std::ranges::find(cues, event, &Cue::name) != cues.end();
}

Status Player::seek(Context& /*context*/, double to) {
    // Its very end is not taken for its start, so that a slider can show the last pose.
    time = to >= 0 && to <= duration ? to : Stride{0, to, duration, loops}.end();
    isFresh = true;
    if (state == State::ended) state = State::playing;
    return {};
}

void Player::stop(Context& context, double /*fade*/) {
    if (std::exchange(state, State::stopped) != State::stopped) emit(context, "stop");
}

void Player::emit(Context& context, std::string_view event, std::string_view detail, double at) const {
    if (!isHeard_ || !handle) return;
    std::vector<Event>& events = context.events;
    if (hasRoomFor(growthOf(events) + event.size() + detail.size()))
        events.push_back({handle, std::string(event), std::string(detail), at});
}

void Player::announce(Context& context, const Cues& passed, const Stride& stride) const {
    if (!isHeard_) return;
    const double toEnd = stride.by < 0 ? stride.from : stride.duration - stride.from;
    const bool comesRound =
        stride.loops && !stride.reachesEnd() && stride.distanceTo(stride.by < 0 ? 0 : stride.duration).has_value();
    for (const bool isNextLap : {false, true}) {
        if (isNextLap && comesRound) emit(context, "loop");
        for (size_t i = 0; i < passed.size(); ++i) {
            const Cue& cue = passed[stride.by < 0 ? passed.size() - 1 - i : i];
            const std::optional<double> distance = stride.distanceTo(std::min(cue.time, stride.duration));
            const double inThisLap = std::abs(cue.time - stride.from);
            if (distance && (std::abs(*distance - inThisLap) > 1e-6 || *distance > toEnd + 1e-6) == isNextLap)
                emit(context, cue.name, {}, cue.time);
        }
    }
}

Stride Player::strideFor(double seconds) {
    return {time, seconds * speed, duration, loops, std::exchange(isFresh, false)};
}

bool Player::tick(Context& context, double seconds) {
    if (isPaused || seconds * speed == 0) return false;
    const Stride stride = strideFor(seconds);
    if (state == State::ended && stride.reachesEnd() && stride.end() == time) return false;
    time = stride.end();
    if (state == State::stopped) return true;
    announce(context, cues, stride);
    state = stride.reachesEnd() ? State::ended : State::playing;
    if (state == State::ended) emit(context, "end");
    return true;
}

void Fade::out(double seconds) {
    if (seconds <= rounding) weight = 0;
    // One that is on its way out already is not made to linger.
    rate = std::min(rate, weight > 0 ? -weight / seconds : -1);
}

bool Fade::advance(double seconds) {
    const double before = std::exchange(weight, std::clamp(weight + (rate * seconds), 0.0, 1.0));
    if (rate < 0 && weight < rounding) weight = 0;
    return weight != before;
}

} // namespace fwgl::animation
