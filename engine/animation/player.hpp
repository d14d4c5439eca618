// The base of clip, action and controller players: a clock and its events.
#pragma once

#include "animation/attributes.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// A time at which an event is emitted.
struct EventMarker {
    double time = 0;
    std::string name;
};

/// Sorted by time.
class EventMarkers : public std::vector<EventMarker> {
public:
    Status add(double time, std::string_view name);
};

/// One advance of a clock along a clip.
struct TimeStep {
    double from = 0;
    double delta = 0;
    double duration = 0;
    bool loops = false;
    bool isFirst = false; ///< The step includes its start time.

    [[nodiscard]] double end() const;
    [[nodiscard]] bool reachesEnd() const;
    /// How far ahead `time` is, if the step crosses it. It counts once, however many loops the step covers.
    [[nodiscard]] std::optional<double> distanceTo(double time) const;
};

class Player {
public:
    /// An ended player holds its last pose, and can be rewound.
    enum class State : uint8_t { playing, ended, stopped };

    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    std::string name;
    Handle owner;
    double time = 0;
    double duration = 0;
    double speed = 1;
    double weight = 1;
    bool loops = true;
    bool isPaused = false;
    State state = State::playing;

    /// Set while a program holds the player.
    Handle handle;
    uint32_t users = 0;

    /// The numeric fields that a program can access. web/lib/animation/player.ts has the same order.
    enum class Field : uint8_t { time, speed, weight, loop, paused, duration, playing, stop, rootMotion };
    [[nodiscard]] double get(Field field) const;
    Status set(AnimationContext& context, Field field, double value);
    /// The player's name, or for a controller, that of a layer's current state.
    [[nodiscard]] virtual Result<std::string_view> nameIn(std::string_view /*layer*/) const {
        return std::string_view(name);
    }

    /// Starts emitting the event. An empty name means the time `at`.
    Status listen(std::string_view event, double at);
    virtual Status seek(AnimationContext& context, double to);
    virtual void stop(AnimationContext& context, double fade);
    [[nodiscard]] virtual Status checkSpeed(double /*speed*/) const { return {}; }
    [[nodiscard]] virtual bool hasRootMotion() const { return false; }

protected:
    /// Adds the player's event names to `names`, and returns whether `event` is one of them.
    virtual bool hasEvent(std::string_view event, NameList& names) const;
    void emit(AnimationContext& context, std::string_view event, std::string_view detail = {}, double at = 0) const;
    /// Emits the markers that the step crosses, in order, with `loop` where it wraps around.
    void emitMarkers(AnimationContext& context, const EventMarkers& passed, const TimeStep& step) const;
    /// Advances the clock and emits its events. False if it did not move.
    bool tick(AnimationContext& context, double seconds);
    TimeStep timeStepFor(double seconds);

    EventMarkers markers;
    bool isFresh = true;

private:
    bool hasListeners_ = false;
};

/// A weight that ramps linearly to 0 or 1.
struct Fade {
    double weight = 1;
    double rate = 0;

    static Fade in(double seconds) { return seconds > 1e-9 ? Fade{0, 1 / seconds} : Fade(); }
    void out(double seconds);
    /// False if the weight did not change.
    bool advance(double seconds);
    [[nodiscard]] bool isOut() const { return rate < 0 && weight == 0; }
};

} // namespace fwgl::animation
