// One particle: how it is born, and where it is at any time after. web/lib/effects/particles.glsl has the same motion.
#pragma once

#include "core/split_mix.hpp"
#include "effects/particles/settings.hpp"

namespace fwgl::effects {

/// Each particle has a run of its own, so it comes out the same whichever others are made, or when.
class Random {
public:
    explicit Random(uint64_t seed) : state_(seed) {}

    /// The run of this number, among those that stem from this one.
    [[nodiscard]] Random branch(uint64_t number) const {
        uint64_t state = state_;
        return Random(scramble(nextRandomBits(state) ^ number));
    }
    /// From 0 to just under 1, in steps that a float can hold.
    double next() { return static_cast<double>(nextRandomBits(state_) >> 40) * 0x1p-24; }
    double within(const dvec2& range) { return range.x + ((range.y - range.x) * next()); }

private:
    uint64_t state_;
};

struct State {
    dvec3 position{0};
    dvec3 velocity{0};
};

/// The exact solution of v' = gravity - drag v.
State after(const State& start, const Forces& forces, double seconds);

/// How far a turbulence of 1 has taken a particle from its path. `chance` is its own, from 0 to 1.
dvec3 wanderOf(double chance, double age);

/// Evenly through a shape that is 1 across.
dvec3 pointIn(Shape shape, Random& random);

/// Evenly among the ways whose z is at least this.
dvec3 wayWithin(double leastZ, Random& random);

} // namespace fwgl::effects
