#include "animation/easing.hpp"

#include "animation/blend.hpp"

namespace fwgl::animation {
namespace {

/// A fall and three bounces, each with half the speed of the last, and so a quarter of its height.
double bounce(double part) {
    double time = part * 2.75;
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

double eased(Easing easing, double part) {
    const double left = 1 - part;
    switch (easing) {
    case Easing::linear: return part;
    case Easing::in: return part * part;
    case Easing::out: return 1 - (left * left);
    // It goes a tenth too far, and comes back.
    case Easing::back: return 1 - (left * left * ((2.7 * left) - 1.7));
    case Easing::bounce: return bounce(part);
    default: return ease(part);
    }
}

} // namespace fwgl::animation
