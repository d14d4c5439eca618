// A V-ART action, of any generation. docs/joints.md says what its numbers mean.
#pragma once

#include "animation/clause.hpp"

namespace fwgl::animation {

struct Action {
    /// One movement of one degree of freedom. Places are parts of its range, and times are seconds.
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

        /// `seed` chooses the noise.
        [[nodiscard]] double placeAt(double time, double from, uint32_t seed) const;
    };
    struct Movement {
        std::string joint;
        int line = 0;
    };

    std::string name;
    double duration = 0;
    double authoredDuration = 0; ///< Without the instant that a segment of no length at its very end adds.
    bool cycles = false;
    size_t fingerprint = 0; ///< Tells when the same one is played again.
    std::vector<Movement> movements;
    Buffer<Segment> segments; ///< In the order of the file, in which the first wins.
    Buffer<double> turns;     ///< Rising: each time that a segment starts or ends, and the action's own end.

    static Result<std::shared_ptr<const Action>> read(const Clause& clause, Warnings& warnings);
};

} // namespace fwgl::animation
