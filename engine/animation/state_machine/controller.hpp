// An animation controller: a state machine for each layer, whose states play clips or 1D blend trees.
#pragma once

#include "animation/clips/clip_library.hpp"
#include "animation/root_motion/motion_mixer.hpp"

namespace fwgl::animation {

class Controller : public Player {
public:
    Status read(AnimationContext& context, ClipLibrary& clipLibrary, Mixer& mixer, const Element& element,
                Warnings& warnings);

    [[nodiscard]] Result<double> valueOf(std::string_view parameter) const;
    Status setValue(std::string_view parameter, double value);
    /// Sets a trigger for the next update only.
    Status trigger(std::string_view parameter);
    /// The name of a layer's current state. An empty name means the first layer.
    [[nodiscard]] Result<std::string_view> nameIn(std::string_view layer) const override;

    /// @param motion Null unless the node has root motion.
    void advance(AnimationContext& context, double seconds, MotionMixer* motion);
    Status mixInto(AnimationContext& context, Mixer& mixer);
    void stop(AnimationContext& context, double seconds) override;
    [[nodiscard]] Status checkSpeed(double wanted) const override;
    [[nodiscard]] bool hasRootMotion() const override { return hasRootMotion_; }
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
    struct BlendPoint {
        std::shared_ptr<const BoundClip> clip;
        double at = 0;
    };
    /// Plays no clip, one clip, or a 1D blend tree. Blended clips are synchronised by normalised time.
    struct MachineState {
        std::string name;
        std::vector<BlendPoint> points;
        uint32_t parameter = none;
        double speed = 1;
        bool loops = true;
        PlayMode mode;
    };
    struct Condition {
        enum class Test : uint8_t { above, below, atLeast, atMost, equal, unequal };
        uint32_t parameter = 0;
        Test test = Test::unequal;
        double value = 0;
    };
    struct Transition {
        uint32_t from = none; ///< `none` means any state.
        uint32_t to = 0;
        Buffer<Condition> conditions;
        double after = 0; ///< Seconds in the state.
        bool waitsForEnd = false;
        bool hasTrigger = false;
        double fade = 0;
    };
    /// The current state, or one that is fading out.
    struct ActiveState {
        uint32_t stateIndex = 0;
        Fade fade;
        double phase = 0;
        double seconds = 0;
        bool hasReachedEnd = false;
    };
    struct Layer {
        std::string name;
        BoneMask mask;
        PlayMode mode; ///< The default for its states.
        double weight = 1;
        uint32_t weightParameter = none;
        std::vector<MachineState> states;
        std::vector<Transition> transitions;
        Buffer<ActiveState> activeStates; ///< The last is the current one.
    };
    /// The two clips of a blend tree on either side of its parameter, and the weight of the second.
    struct BlendPair {
        const BoundClip* first = nullptr;
        const BoundClip* second = nullptr;
        double t = 0;
        double duration = 0;
    };

    [[nodiscard]] Result<uint32_t> find(std::string_view parameter, bool isTrigger) const;
    [[nodiscard]] BlendPair blendOf(const MachineState& machineState) const;
    [[nodiscard]] bool holds(const Condition& condition, bool seesTriggers) const;
    /// The seconds until the transition fires, or nothing if its conditions do not hold.
    [[nodiscard]] std::optional<double> timeUntil(const Layer& layer, const Transition& transition, bool isFirst) const;
    [[nodiscard]] double weightOf(const Layer& layer) const;
    void addRootMotion(Layer& layer, double seconds, MotionMixer& motion) const;
    void play(AnimationContext& context, Layer& layer, double seconds, MotionMixer* motion);
    void enter(AnimationContext& context, Layer& layer, const Transition& transition);
    void advanceLayer(AnimationContext& context, Layer& layer, double seconds, MotionMixer* motion);

    std::vector<Parameter> parameters_;
    std::vector<Layer> layers_;
    Fade fade_;
    bool hasRootMotion_ = false;
};

} // namespace fwgl::animation
