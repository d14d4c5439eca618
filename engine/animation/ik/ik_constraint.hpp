#pragma once

#include "animation/attributes.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// A <reach>: rotates the joints above a node to bring a point on it (the end effector) as near as possible to a goal.
class IkConstraint {
public:
    Status read(World& world, Slot node, const Element& element, Warnings& warnings);

    /// For a goal that is a point. Returns the remaining distance.
    Result<double> solveOnce(AnimationContext& context) const;
    /// Solves for this update. The result is playback state, so it is not saved.
    Status follow(AnimationContext& context);

private:
    Result<double> solve(AnimationContext& context, const dvec3& goal, bool isPlayback) const;
    Status findGoal(World& world);

    Slot node_ = 0;
    Handle outermost_;
    dvec3 tip_{0};
    dvec3 point_{0};
    std::string goalId_;
    Handle goal_;
    Handle searchedFrom_;
};

} // namespace fwgl::animation
