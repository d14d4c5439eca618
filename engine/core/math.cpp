#include "core/math.hpp"

#include <cstdint>

namespace fwgl {
namespace {

/// The Taylor series by Horner's rule, with this many terms after the first. Unlike libm's functions, it gives the same
/// bits on every machine.
template <int Terms>
[[gnu::always_inline]] inline SinCos taylorSinCos(double x) {
    SinCos sum{1, 1};
#pragma GCC unroll 8
    for (int power = 2 * Terms; power > 0; power -= 2) {
        sum = {1 - (x * x * (1.0 / (power * (power + 1))) * sum.sin),
               1 - (x * x * (1.0 / (power * (power - 1))) * sum.cos)};
    }
    return {sum.sin * x, sum.cos};
}

} // namespace

SinCos sinCosDegrees(double degrees) {
    if (degrees == 0) return {0, 1};
    // Half of a frame's rotation is nearly always this small. The first term left out is under 1e-17.
    if (std::abs(degrees) < 5) return taylorSinCos<4>(degrees * radiansPerDegree);
    if (std::abs(degrees) > 1e9) degrees = std::fmod(degrees, 360);
    const double quarters = std::nearbyint(degrees / 90);
    // Within 45 degrees, eight terms are accurate to about one ULP.
    const auto [sin, cos] = taylorSinCos<8>((degrees - (quarters * 90)) * radiansPerDegree);
    switch (static_cast<uint32_t>(static_cast<int32_t>(quarters)) % 4) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
    }
}

[[gnu::noinline]] dvec3 normalizeOr(const dvec3& v, const dvec3& fallback) {
    const double length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : fallback;
}

dmat3 basisAlong(const dvec3& z, const dvec3& up) {
    const dvec3 forward = normalizeOr(z, {0, 0, 1});
    dvec3 side = glm::cross(normalizeOr(up, {0, 1, 0}), forward);
    if (glm::dot(side, side) < 1e-20) {
        // Looking straight along `up`: keep +X to the right where that is possible.
        const dvec3 right = std::abs(forward.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 0, -1);
        side = right - forward * glm::dot(right, forward);
    }
    side = normalizeOr(side, {1, 0, 0});
    return {side, glm::cross(forward, side), forward};
}

[[gnu::noinline]] dmat4 multiply(const dmat4& a, const dmat4& b) {
    dmat4 product(0);
    for (int column = 0; column < 4; ++column) {
        for (int k = 0; k < 4; ++k) product[column] += a[k] * b[column][k];
    }
    return product;
}

[[gnu::noinline]] dmat4 affineInverse(const dmat4& affine) {
    dmat4 inverse(glm::inverse(dmat3(affine)));
    inverse[3] = dvec4(transformPoint(inverse, -dvec3(affine[3])), 1);
    return inverse;
}

[[gnu::noinline]] dvec3 transformDirection(const dmat4& matrix, const dvec3& direction) {
    return dmat3(matrix) * direction;
}

[[gnu::noinline]] dvec3 transformPoint(const dmat4& matrix, const dvec3& point) { return {matrix * dvec4(point, 1)}; }

} // namespace fwgl
