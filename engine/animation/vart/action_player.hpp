// Plays V-ART actions. A segment starts from its joint's current angle, which another action may have set, so an update
// steps all actions together from breakpoint to breakpoint (a segment's start or end). The pose then depends only on
// the time, not on the frame rate.
#pragma once

#include "animation/player.hpp"
#include "animation/vart/action.hpp"

namespace fwgl::animation {

class ActionPlayer : public Player {
public:
    explicit ActionPlayer(std::shared_ptr<const Action> played);

    std::shared_ptr<const Action> action;
    double priority = 1;
    Stamp started = nextStamp();

    /// Finds the action's joints under `top`. A missing joint is a warning, or an error if all are missing.
    Status bind(AnimationContext& context, Slot top, Warnings& warnings);
    Status seek(AnimationContext& context, double to) override;
    [[nodiscard]] Status checkSpeed(double wanted) const override;

    /// Advances the players together, and reorders the span. Where two drive one degree of freedom, the higher priority
    /// wins, and then the later start.
    static Status advance(AnimationContext& context, std::span<ActionPlayer*> players, double seconds);

private:
    struct BoundJoint {
        Handle node;
        dvec3 atStart{0};
        uint32_t dofs = 0; ///< A bit for each that the action moves.
    };

    /// Gives the same `group_` to players that are connected through shared joints.
    static Status findGroups(const World& world, std::span<ActionPlayer* const> players);
    static Status run(AnimationContext& context, std::span<ActionPlayer* const> players, double seconds);
    static Status step(AnimationContext& context, std::span<ActionPlayer* const> players, double& seconds);
    static void skip(World& world, std::span<ActionPlayer* const> players, double seconds);

    [[nodiscard]] double rate() const;
    [[nodiscard]] double nextBreakpoint() const;
    /// Null if the joint has been disposed.
    [[nodiscard]] const Joint* jointOf(World& world, const Action::Segment& segment) const;
    /// Records the start position of the segments that start now, or without `onlyStarting`, of all that have started.
    void recordStarts(World& world, bool onlyStarting);
    Status pose(AnimationContext& context) const;

    Buffer<BoundJoint> joints_;     ///< By movement.
    Buffer<double> startPositions_; ///< By segment.
    uint32_t loopCount_ = 0;
    uint32_t group_ = 0;
    bool isAtBreakpoint_ = true;
    bool isSeeking_ = false;
};

} // namespace fwgl::animation
