#pragma once

#include <cstdint>

namespace fwgl::animation {

/// web/lib/animation/tween.ts has the same order.
enum class Easing : uint8_t { ease, linear, in, out, back, bounce };

/// The part of the way that has been gone in this part of the time.
double eased(Easing easing, double part);

} // namespace fwgl::animation
