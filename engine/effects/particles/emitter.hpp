#pragma once

#include "effects/particles/effect.hpp"
#include "effects/particles/particle.hpp"

namespace fwgl::effects {

/// It writes each particle once, at its birth, and its shader moves them. A record is three texels:
///
///     position, and the time that it was there | velocity then, and its birth | life, chance, rotation, spin
class Emitter final : public Effect {
public:
    Emitter() : Effect(3, 2) { set({}); }

    void read(std::span<const double> numbers) override { set(readEmitterSettings(numbers)); }
    Emitter* asEmitter() override { return this; }

    /// Particles that are alive go on from where they are.
    void set(EmitterSettings settings);
    void seed(uint32_t seed);

    Status emit(uint32_t count);
    /// Three numbers for each particle. With no velocities, they start as others do.
    Status emitAt(std::span<const double> positions, std::span<const double> velocities);

    /// Of those that are alive, oldest first.
    [[nodiscard]] Result<Buffer<vec3>> positions() const;
    [[nodiscard]] uint32_t count() const;

private:
    /// Each has random numbers of its own. Bursts follow.
    enum Source : uint8_t { byHand, byTime, byDistance, firstBurst };

    /// The part of a step in which it was playing.
    struct Stretch {
        double step = 0;
        double seconds = 0;
    };

    Status step(double seconds) override;
    void start() override;
    Status flow(Source source, double& total, double added, const Stretch& stretch);
    Status fire(size_t index, const Stretch& stretch);
    [[nodiscard]] bool hasFinished() const;

    /// Where the node was, this part of the way through the step.
    [[nodiscard]] dmat4 placeAfter(double part) const;
    State launch(Random& random, const dmat4& place) const;
    void add(Random& random, const State& state, double age);
    void dropDead();
    [[nodiscard]] bool isAlive(const vec4* record) const;
    [[nodiscard]] State stateOf(const vec4* record) const;
    [[nodiscard]] double longestLife() const { return std::max(settings_.life.x, settings_.life.y); }

    EmitterSettings settings_;
    dmat3 aim_{1};
    double leastZ_ = 1;
    dvec3 nodeVelocity_{0};

    Random seeded_{0};
    uint64_t plays_ = 0;
    uint64_t madeByHand_ = 0;
    double played_ = 0;
    /// A particle is born whenever one of these passes a whole number.
    double timeTotal_ = 0;
    double distanceTotal_ = 0;
};

} // namespace fwgl::effects
