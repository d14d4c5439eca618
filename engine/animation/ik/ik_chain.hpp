// Inverse kinematics (IK) by damped least squares, within joint limits.
#pragma once

#include "scene/world.hpp"

namespace fwgl::animation {

/// The degrees of freedom from the root to an end effector, root first.
class IkChain {
public:
    struct Link {
        Slot node = 0;
        int dofIndex = 0; ///< Within its joint.
        Dof dof;
        dmat4 toPrevious{1}; ///< The fixed transform from this link's space to the previous link's.
        double angle = 0;
        double trialAngle = 0;
        double bestAngle = 0;
        dvec3 jacobian{0}; ///< Its column of the Jacobian: the effector's world-space motion per degree.
    };

    /// `point` is the end effector, in `node`'s local space. Joints above `outermost`, if given, stay fixed.
    Status build(World& world, Slot node, const dvec3& point, Handle outermost);
    /// Solves for the angles, preferring a small change, and returns the remaining distance to the goal.
    double solve(const dvec3& goal);
    [[nodiscard]] std::span<const Link> links() const { return links_; }

private:
    [[nodiscard]] dvec3 effectorAt(double Link::* angle) const;
    void updateJacobian();
    void tryStep(const dvec3& error, double damping);
    double descend(const dvec3& goal, double tolerance);

    Buffer<Link> links_;
    dvec3 effector_{0}; ///< In the last link's space.
};

} // namespace fwgl::animation
