// A particle's initial state, and its motion in closed form. web/lib/effects/particles.glsl must match.
#pragma once

#include "core/split_mix.hpp"
#include "effects/particles/settings.hpp"

namespace fwgl::effects {

/// A splittable generator. Each particle has its own stream, so it is the same whichever others spawn, and whenever.
class RandomStream {
public:
    explicit RandomStream(uint64_t seed) : state_(seed) {}

    /// The child stream with this number.
    [[nodiscard]] RandomStream fork(uint64_t number) const {
        uint64_t state = state_;
        return RandomStream(mixBits(nextRandomBits(state) ^ number));
    }
    /// From 0 to just under 1, in steps that a float can hold.
    double next() { return static_cast<double>(nextRandomBits(state_) >> 40) * 0x1p-24; }
    double uniform(const dvec2& range) { return range.x + ((range.y - range.x) * next()); }

private:
    uint64_t state_;
};

struct ParticleState {
    dvec3 position{0};
    dvec3 velocity{0};
};

/// The exact solution of v' = gravity - drag v.
ParticleState integrate(const ParticleState& start, const Forces& forces, double seconds);

/// A particle's offset from its path at a turbulence of 1. `variation` is its own random value, from 0 to 1.
dvec3 turbulenceOffset(double variation, double age);

/// A uniformly distributed point in a shape that is 1 across.
dvec3 samplePoint(EmitterShape shape, RandomStream& random);

/// A uniformly distributed unit vector whose z is at least `minCosine`.
dvec3 sampleCone(double minCosine, RandomStream& random);

} // namespace fwgl::effects
