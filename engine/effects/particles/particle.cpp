#include "effects/particles/particle.hpp"

#include <algorithm>

namespace fwgl::effects {
namespace {

dvec2 onCircle(Random& random) {
    const auto angle = static_cast<float>(random.next() * 2 * std::numbers::pi);
    return {std::cos(angle), std::sin(angle)};
}

} // namespace

State after(const State& start, const Forces& forces, double seconds) {
    // The integral of e^(-drag t), and the integral of that. With little drag, their closed forms would lose all
    // digits.
    const double x = forces.drag * seconds;
    const bool isSlight = x < 1e-4;
    const double once = isSlight ? seconds * (1 - (x / 2)) : -std::expm1(-x) / forces.drag;
    const double twice = isSlight ? seconds * seconds * (0.5 - (x / 6)) : (seconds - once) / forces.drag;
    return {start.position + (start.velocity * once) + (forces.gravity * twice),
            (start.velocity * (1 - (forces.drag * once))) + (forces.gravity * once)};
}

dvec3 wanderOf(double chance, double age) {
    const dvec3 phases = chance * dvec3(61, 127, 199);
    const dvec3 angles = phases + (dvec3(3.1, 2.3, 3.7) * age * (0.6 + (0.8 * chance)));
    dvec3 wander;
    for (int i = 0; i < 3; ++i) wander[i] = (std::sin(angles[i]) - std::sin(phases[i])) / 2;
    return wander;
}

dvec3 pointIn(Shape shape, Random& random) {
    if (shape == Shape::point) return dvec3(0);
    if (shape == Shape::box) return dvec3{random.next(), random.next(), random.next()} - 0.5;
    const double share = shape == Shape::ring ? 1 : random.next();
    if (shape == Shape::sphere) return wayWithin(-1, random) * std::cbrt(share) / 2.0;
    const dvec2 flat = onCircle(random) * std::sqrt(share) / 2.0;
    return {flat.x, 0, flat.y};
}

dvec3 wayWithin(double leastZ, Random& random) {
    const double z = random.within({1, leastZ});
    return {onCircle(random) * std::sqrt(std::max(1 - (z * z), 0.0)), z};
}

} // namespace fwgl::effects
