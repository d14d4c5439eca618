// Inverse kinematics, by damped least squares within the joints' ranges.
#pragma once

#include "scene/world.hpp"

namespace fwgl::animation {

/// The degrees of freedom between the world and one point, outermost first.
class Chain {
public:
    struct Link {
        Slot node = 0;
        int number = 0; ///< In its joint.
        Dof dof;
        dmat4 fromLast{1}; ///< What is fixed between the link before and this one.
        double angle = 0;
        double tried = 0;
        double best = 0;
        dvec3 sway{0}; ///< How the point moves in the world, for each degree.
    };

    /// Joints above `outermost`, if there is one, stay as they are.
    Status build(World& world, Slot node, const dvec3& point, Handle outermost);
    /// Sets the angles, moving them little if that will do, and gives the distance that is left.
    double solve(const dvec3& goal);
    [[nodiscard]] std::span<const Link> links() const { return links_; }

private:
    [[nodiscard]] dvec3 endAt(double Link::* angle) const;
    void findSways();
    void tryStep(const dvec3& error, double damping);
    double descend(const dvec3& goal, double tolerance);

    Buffer<Link> links_;
    dvec3 point_{0}; ///< In the coordinates of the last link.
};

} // namespace fwgl::animation
