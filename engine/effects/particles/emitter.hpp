#pragma once

#include "effects/particles/effect.hpp"
#include "effects/particles/particle.hpp"

namespace fwgl::effects {

/// A stateless GPU particle system: each particle is written once, when it spawns, and the shader evaluates its motion
/// in closed form. A record is three texels:
///
///     position, and its time | velocity at that time, and the spawn time | lifetime, random value, rotation, spin
class Emitter final : public Effect {
public:
    Emitter() : Effect(3, 2) { set({}); }

    void read(std::span<const double> numbers) override { set(readEmitterSettings(numbers)); }
    Emitter* asEmitter() override { return this; }

    /// Live particles continue from their current position and velocity.
    void set(EmitterSettings settings);
    void seed(uint32_t seed);

    Status emit(uint32_t count);
    /// Three numbers for each particle. Without velocities, they get the emitter's usual random ones.
    Status emitAt(std::span<const double> positions, std::span<const double> velocities);

    /// The positions of the live particles, oldest first.
    [[nodiscard]] Result<Buffer<vec3>> positions() const;
    [[nodiscard]] uint32_t count() const;

private:
    /// Each source has its own random stream. Burst i is `firstBurst + i`.
    enum SpawnSource : uint8_t { manual, byTime, byDistance, firstBurst };

    /// The length of a step, and the seconds of it during which the emitter was playing.
    struct ActiveTime {
        double step = 0;
        double seconds = 0;
    };

    Status step(double seconds) override;
    void start() override;
    Status spawnContinuous(SpawnSource source, double& total, double added, const ActiveTime& stretch);
    Status spawnBursts(size_t index, const ActiveTime& stretch);
    [[nodiscard]] bool hasFinished() const;

    /// The node's transform at this fraction of the step.
    [[nodiscard]] dmat4 transformAt(double fraction) const;
    ParticleState initialState(RandomStream& random, const dmat4& transform) const;
    void add(RandomStream& random, const ParticleState& state, double age);
    void dropDead();
    [[nodiscard]] bool isAlive(const vec4* record) const;
    [[nodiscard]] ParticleState stateOf(const vec4* record) const;
    [[nodiscard]] double maxLifetime() const { return std::max(settings_.life.x, settings_.life.y); }

    EmitterSettings settings_;
    dmat3 directionBasis_{1};
    double minCosine_ = 1;
    dvec3 nodeVelocity_{0};

    RandomStream seeded_{0};
    uint64_t plays_ = 0;
    uint64_t manualCount_ = 0;
    double played_ = 0;
    /// Spawn accumulators: a particle spawns whenever one passes a whole number.
    double timeTotal_ = 0;
    double distanceTotal_ = 0;
};

} // namespace fwgl::effects
