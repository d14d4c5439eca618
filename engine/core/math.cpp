#include "core/math.hpp"

#include <array>
#include <cstdint>

namespace fwgl {
namespace {

/// The ratio of each Taylor term to the previous one, without the factor -x^2. Last term first, for Horner's rule.
constexpr auto seriesRatios = [] {
    std::array<SinCos, 8> ratios{};
    double power = 2.0 * ratios.size();
    for (SinCos& ratio : ratios) {
        ratio = {1 / (power * (power + 1)), 1 / (power * (power - 1))};
        power -= 2;
    }
    return ratios;
}();

} // namespace

SinCos sinCosDegrees(double degrees) {
    if (degrees == 0) return {0, 1};
    if (std::abs(degrees) > 1e9) degrees = std::fmod(degrees, 360);
    const double quarters = std::nearbyint(degrees / 90);
    const double rest = (degrees - (quarters * 90)) * radiansPerDegree;
    // Within 45 degrees the Taylor series is accurate to about one ULP, and keeps libm's tables out of the wasm.
    double sin = 1;
    double cos = 1;
    for (const auto [ofSin, ofCos] : seriesRatios) {
        sin = 1 - (rest * rest * ofSin * sin);
        cos = 1 - (rest * rest * ofCos * cos);
    }
    sin *= rest;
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
