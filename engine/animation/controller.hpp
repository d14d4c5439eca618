// State machines that choose and blend clips, one for each layer.
#pragma once

#include "animation/repertoire.hpp"

namespace fwgl::animation {

class Controller : public Player {
public:
    Status read(Context& context, Repertoire& repertoire, Mixer& mixer, const Clause& clause, Warnings& warnings);

    [[nodiscard]] Result<double> valueOf(std::string_view parameter) const;
    Status setValue(std::string_view parameter, double value);
    /// It counts in the next update, and is then forgotten.
    Status trigger(std::string_view parameter);
    /// With no name, that of the first layer.
    [[nodiscard]] Result<std::string_view> nameIn(std::string_view layer) const override;

    void advance(Context& context, double seconds);
    Status mixInto(Context& context, Mixer& mixer);
    void stop(Context& context, double seconds) override;
    [[nodiscard]] Status checkSpeed(double wanted) const override;
    [[nodiscard]] bool isOver() const { return fade_.isOut(); }

protected:
    bool hasEvent(std::string_view event, NameList& names) const override;

private:
    class Reader;
    static constexpr uint32_t none = UINT32_MAX;

    struct Parameter {
        std::string name;
        double value = 0;
        bool isTrigger = false;
    };
    struct Point {
        std::shared_ptr<const BoundClip> clip;
        double at = 0;
    };
    /// No clip, one, or several along a parameter. They keep in step, since their time is a part of each one's own.
    struct Node {
        std::string name;
        std::vector<Point> points;
        uint32_t parameter = none;
        double speed = 1;
        bool loops = true;
    };
    struct Condition {
        enum class Test : uint8_t { above, below, atLeast, atMost, equal, unequal };
        uint32_t parameter = 0;
        Test test = Test::unequal;
        double value = 0;
    };
    struct Transition {
        uint32_t from = none; ///< For any state.
        uint32_t to = 0;
        Buffer<Condition> conditions;
        double after = 0; ///< Seconds in the state.
        bool waitsForEnd = false;
        bool hasTrigger = false;
        double fade = 0.2;
    };
    /// A state that is showing.
    struct Visit {
        uint32_t node = 0;
        Fade fade;
        double phase = 0;
        double seconds = 0;
        bool hasLapped = false;
    };
    struct Layer {
        std::string name;
        Mask mask;
        double weight = 1;
        uint32_t weightParameter = none;
        std::vector<Node> nodes;
        std::vector<Transition> transitions;
        Buffer<Visit> visits; ///< The last is the current one.
    };
    /// Two neighbours of a state's points, and how far it is from the first to the second.
    struct Mix {
        const BoundClip* first = nullptr;
        const BoundClip* second = nullptr;
        double part = 0;
        double duration = 0;
    };

    [[nodiscard]] Result<uint32_t> find(std::string_view parameter, bool isTrigger) const;
    [[nodiscard]] Mix mixOf(const Node& node) const;
    [[nodiscard]] bool holds(const Condition& condition, bool seesTriggers) const;
    /// The seconds until it is due, if its conditions hold.
    [[nodiscard]] std::optional<double> waitFor(const Layer& layer, const Transition& transition, bool isFirst) const;
    void play(Context& context, Layer& layer, double seconds);
    void enter(Context& context, Layer& layer, const Transition& transition);
    void advanceLayer(Context& context, Layer& layer, double seconds);

    std::vector<Parameter> parameters_;
    std::vector<Layer> layers_;
    Fade fade_;
};

} // namespace fwgl::animation
