#include "animation/tweens/easing.hpp"

#include "animation/blending/blend.hpp"

namespace fwgl::animation {
namespace {

/// A fall and three bounces, each with half the speed of the last, and so a quarter of its height.
double bounce(double t) {
    double time = t * 2.75;
    if (time < 1) return time * time;
    time -= 1;
    double half = 0.5;
    while (half > 0.125 && time > half * 2) {
        time -= half * 2;
        half /= 2;
    }
    return 1 - (time * ((2 * half) - time));
}

} // namespace

double applyEasing(Easing easing, double t) {
    const double left = 1 - t;
    switch (easing) {
    case Easing::linear: return t;
    case Easing::in: return t * t;
    case Easing::out: return 1 - (left * left);
    // Overshoots by about 10%.
    case Easing::back: return 1 - (left * left * ((2.7 * left) - 1.7));
    case Easing::bounce: return bounce(t);
    default: return easeInOutSine(t);
    }
}

} // namespace fwgl::animation
