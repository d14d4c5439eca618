// What clips, tweens, actions and controllers have in common while they play: a clock, and listeners.
#pragma once

#include "animation/clause.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// A moment that is to be announced.
struct Cue {
    double time = 0;
    std::string name;
};

/// In the order of their times.
class Cues : public std::vector<Cue> {
public:
    Status add(double time, std::string_view name);
};

/// One move of a clock along a clip.
struct Stride {
    double from = 0;
    double by = 0;
    double duration = 0;
    bool loops = false;
    bool isFirst = false; ///< It passes the moment that it starts from.

    [[nodiscard]] double end() const;
    [[nodiscard]] bool reachesEnd() const;
    /// How far ahead a moment is, if it is passed. However many laps it takes, that is once.
    [[nodiscard]] std::optional<double> distanceTo(double time) const;
};

class Player {
public:
    /// One that has ended keeps its last pose, and can be wound back.
    enum class State : uint8_t { playing, ended, stopped };

    Player() = default;
    Player(const Player&) = delete;
    Player(Player&&) = delete;
    Player& operator=(const Player&) = delete;
    Player& operator=(Player&&) = delete;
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

    /// While a program holds it.
    Handle handle;
    uint32_t users = 0;

    /// What a program can read and write, as numbers. web/lib/animation/player.ts has the same order.
    enum class Field : uint8_t { time, speed, weight, loop, paused, duration, playing, stop };
    [[nodiscard]] double get(Field field) const;
    Status set(Context& context, Field field, double value);
    /// A controller's is that of a layer's state.
    [[nodiscard]] virtual Result<std::string_view> nameIn(std::string_view /*layer*/) const {
        return std::string_view(name);
    }

    /// Has the event announced from now on. With no name, that is the moment `at`.
    Status listen(std::string_view event, double at);
    virtual Status seek(Context& context, double to);
    virtual void stop(Context& context, double fade);
    [[nodiscard]] virtual Status checkSpeed(double /*speed*/) const { return {}; }

protected:
    /// Adds the names of the events that it has, and says whether this is among them.
    virtual bool hasEvent(std::string_view event, NameList& names) const;
    void emit(Context& context, std::string_view event, std::string_view detail = {}, double at = 0) const;
    /// The cues that the stride passes, in order, with `loop` where it comes round.
    void announce(Context& context, const Cues& passed, const Stride& stride) const;
    /// Moves the clock on, with its events. False if it has stood still.
    bool tick(Context& context, double seconds);
    Stride strideFor(double seconds);

    Cues cues;
    bool isFresh = true;

private:
    bool isHeard_ = false;
};

/// A weight on its way to 0 or 1.
struct Fade {
    double weight = 1;
    double rate = 0;

    static Fade in(double seconds) { return seconds > 1e-9 ? Fade{0, 1 / seconds} : Fade(); }
    void out(double seconds);
    /// False if it has stood still.
    bool advance(double seconds);
    [[nodiscard]] bool isOut() const { return rate < 0 && weight == 0; }
};

} // namespace fwgl::animation
