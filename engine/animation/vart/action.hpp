// A V-ART action, in any version of the format. docs/joints.md says what its numbers mean.
#pragma once

#include "animation/attributes.hpp"

namespace fwgl::animation {

struct Action {
    /// A <dof_movement>. Positions are fractions of the degree of freedom's range, and times are seconds.
    struct Segment {
        uint32_t movement = 0;
        uint32_t dof = 0;
        int line = 0;
        double start = 0;
        double end = 0;
        double target = 0;
        bool eases = true;
        double noise = 0;
        double noiseLength = 0;
        double overshoot = 0;
        double peak = 0.9;

        /// `seed` seeds the noise.
        [[nodiscard]] double positionAt(double time, double from, uint32_t seed) const;
    };
    struct Movement {
        std::string joint;
        int line = 0;
    };

    std::string name;
    double duration = 0;
    double authoredDuration = 0; ///< Excludes the minimum duration given to a zero-length segment at the end.
    bool cycles = false;
    size_t contentHash = 0; ///< Detects the same action being played again.
    std::vector<Movement> movements;
    Buffer<Segment> segments;   ///< In file order. Where two overlap, the first wins.
    Buffer<double> breakpoints; ///< Ascending: every segment's start and end, and the action's end.

    static Result<std::shared_ptr<const Action>> read(const Element& element, Warnings& warnings);
};

} // namespace fwgl::animation
