#pragma once

#include "animation/clause.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// Bends the joints above a node, so that a point of it comes as near to a goal as it can.
class Reach {
public:
    Status read(World& world, Slot node, const Clause& clause, Warnings& warnings);

    /// For one that names a point. It gives the distance that is left.
    Result<double> once(Context& context) const;
    /// For one that names a node. It is playback, so it is not saved.
    Status follow(Context& context);

private:
    Result<double> solve(Context& context, const dvec3& goal, bool isPlayback) const;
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
