#include "effects/particles/particle.hpp"

#include <algorithm>

namespace fwgl::effects {
namespace {

dvec2 onCircle(RandomStream& random) {
    const auto angle = static_cast<float>(random.next() * 2 * std::numbers::pi);
    return {std::cos(angle), std::sin(angle)};
}

} // namespace

ParticleState integrate(const ParticleState& start, const Forces& forces, double seconds) {
    // The first and second integrals of e^(-drag t). With little drag their closed forms suffer cancellation, so a
    // Taylor series is used.
    const double x = forces.drag * seconds;
    const bool useSeries = x < 1e-4;
    const double integral = useSeries ? seconds * (1 - (x / 2)) : -std::expm1(-x) / forces.drag;
    const double doubleIntegral = useSeries ? seconds * seconds * (0.5 - (x / 6)) : (seconds - integral) / forces.drag;
    return {start.position + (start.velocity * integral) + (forces.gravity * doubleIntegral),
            (start.velocity * (1 - (forces.drag * integral))) + (forces.gravity * integral)};
}

dvec3 turbulenceOffset(double variation, double age) {
    const dvec3 phases = variation * dvec3(61, 127, 199);
    const dvec3 angles = phases + (dvec3(3.1, 2.3, 3.7) * age * (0.6 + (0.8 * variation)));
    dvec3 wander;
    for (int i = 0; i < 3; ++i) wander[i] = (std::sin(angles[i]) - std::sin(phases[i])) / 2;
    return wander;
}

dvec3 samplePoint(EmitterShape shape, RandomStream& random) {
    if (shape == EmitterShape::point) return dvec3(0);
    if (shape == EmitterShape::box) return dvec3{random.next(), random.next(), random.next()} - 0.5;
    const double share = shape == EmitterShape::ring ? 1 : random.next();
    if (shape == EmitterShape::sphere) return sampleCone(-1, random) * std::cbrt(share) / 2.0;
    const dvec2 flat = onCircle(random) * std::sqrt(share) / 2.0;
    return {flat.x, 0, flat.y};
}

dvec3 sampleCone(double minCosine, RandomStream& random) {
    const double z = random.uniform({1, minCosine});
    return {onCircle(random) * std::sqrt(std::max(1 - (z * z), 0.0)), z};
}

} // namespace fwgl::effects
