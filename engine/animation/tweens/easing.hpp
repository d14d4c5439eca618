#pragma once

#include <cstdint>

namespace fwgl::animation {

/// web/lib/animation/tween.ts has the same order.
enum class Easing : uint8_t { ease, linear, in, out, back, bounce };

/// Maps normalised time to progress, each from 0 at the start to 1 at the end.
double applyEasing(Easing easing, double t);

} // namespace fwgl::animation
