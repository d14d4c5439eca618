// Interpolation of vectors and quaternions, in SIMD.
#pragma once

#include "core/math.hpp"
#include "core/simd.hpp"

namespace fwgl::animation {

using simd::Float4;

inline Float4 lerp(Float4 a, Float4 b, float t) { return (a * (1 - t)) + (b * t); }

/// A zero-length quaternion gives the identity.
inline Float4 normalized(Float4 q) {
    const float squared = simd::sum(q * q)[0];
    return squared > 1e-30F && squared < 1e30F ? q / std::sqrt(squared) : Float4{0, 0, 0, 1};
}

/// Spherical linear interpolation along the shorter arc. sin(t a) / sin(a) is evaluated as a power series in cos(a) - 1
/// (after Eberly), which needs no trigonometry, and only two terms for nearby keyframes.
inline Float4 slerp(Float4 a, Float4 b, float t) {
    const float cosine = simd::sum(a * b)[0];
    const float cosMinusOne = std::min(std::abs(cosine), 1.0F) - 1;
    const Float4 parts{1 - t, t, 0, 0};
    const Float4 squares = parts * parts;
    Float4 term = parts;
    Float4 weights = parts;
    float i = 0;
    float bound = -cosMinusOne;
    while (bound > 1e-7F) {
        bound *= cosMinusOne * -0.5F;
        ++i;
        term *= (squares - (i * i)) * (cosMinusOne / (i * ((2 * i) + 1)));
        weights += term;
    }
    return (a * simd::lane<0>(weights)) + ((cosine < 0 ? -b : b) * simd::lane<1>(weights));
}

/// Sinusoidal ease-in-out, from 0 to 1.
inline double easeInOutSine(double t) { return (1 - sinCosDegrees(180 * t).cos) / 2; }

} // namespace fwgl::animation
