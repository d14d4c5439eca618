// Plays actions. A segment starts from wherever its joint is, which another action may have decided, so an update goes
// from one segment's start or end to the next, of all the actions together. That makes a pose depend on the time alone.
#pragma once

#include "animation/action.hpp"
#include "animation/player.hpp"

namespace fwgl::animation {

class ActionPlayer : public Player {
public:
    explicit ActionPlayer(std::shared_ptr<const Action> played);

    std::shared_ptr<const Action> action;
    double priority = 1;
    Stamp started = nextStamp();

    /// Finds its joints in `top`. Those that are missing are a warning, unless all are.
    Status bind(Context& context, Slot top, Warnings& warnings);
    Status seek(Context& context, double to) override;
    [[nodiscard]] Status checkSpeed(double wanted) const override;

    /// Moves these on together, and reorders them. Where two want one degree of freedom, the higher priority has it,
    /// and then the later start.
    static Status advance(Context& context, std::span<ActionPlayer*> players, double seconds);

private:
    struct BoundJoint {
        Handle node;
        dvec3 atStart{0};
        uint32_t dofs = 0; ///< A bit for each that the action moves.
    };

    /// Gives one `group_` to players that are linked by the joints that they share.
    static Status findGroups(const World& world, std::span<ActionPlayer* const> players);
    static Status run(Context& context, std::span<ActionPlayer* const> players, double seconds);
    static Status step(Context& context, std::span<ActionPlayer* const> players, double& seconds);
    static void skip(Context& context, std::span<ActionPlayer* const> players, double seconds);

    [[nodiscard]] double rate() const;
    [[nodiscard]] double nextTurn() const;
    /// Null once it has been disposed.
    [[nodiscard]] const Joint* jointOf(Context& context, const Action::Segment& segment) const;
    /// Notes where the joints are for the segments that start now, or else for all that are under way.
    void arm(Context& context, bool onlyStarting);
    Status pose(Context& context) const;

    Buffer<BoundJoint> joints_; ///< By movement.
    Buffer<double> starts_;     ///< By segment.
    uint32_t lap_ = 0;
    uint32_t group_ = 0;
    bool isAtTurn_ = true;
    bool isSeeking_ = false;
};

} // namespace fwgl::animation
