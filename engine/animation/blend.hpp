// Between two values, four floats at a time.
#pragma once

#include "core/math.hpp"
#include "core/simd.hpp"

namespace fwgl::animation {

using simd::Float4;

inline Float4 lerp(Float4 a, Float4 b, float part) { return (a * (1 - part)) + (b * part); }

/// The identity, for a quaternion with no length.
inline Float4 normalized(Float4 q) {
    const float squared = simd::sum(q * q)[0];
    return squared > 1e-30F && squared < 1e30F ? q / std::sqrt(squared) : Float4{0, 0, 0, 1};
}

/// At an even rate, by the shorter way. sin(t a) / sin(a) is a power series in cos(a) - 1 (after Eberly), of which keys
/// that are close together need two terms, and any need no trigonometry.
inline Float4 slerp(Float4 a, Float4 b, float part) {
    const float cosine = simd::sum(a * b)[0];
    const float below = std::min(std::abs(cosine), 1.0F) - 1;
    const Float4 parts{1 - part, part, 0, 0};
    const Float4 squares = parts * parts;
    Float4 term = parts;
    Float4 weights = parts;
    float i = 0;
    float bound = -below;
    while (bound > 1e-7F) {
        bound *= below * -0.5F;
        ++i;
        term *= (squares - (i * i)) * (below / (i * ((2 * i) + 1)));
        weights += term;
    }
    return (a * simd::lane<0>(weights)) + ((cosine < 0 ? -b : b) * simd::lane<1>(weights));
}

/// Half a cosine, from 0 to 1.
inline double ease(double part) { return (1 - sinCosDegrees(180 * part).cos) / 2; }

} // namespace fwgl::animation
