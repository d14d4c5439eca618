#pragma once

#include <cmath>
#include <numbers>

#include <glm/ext/quaternion_double.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace fwgl {

using glm::dmat3, glm::dmat4, glm::dquat, glm::dvec2, glm::dvec3, glm::dvec4;
using glm::mat3, glm::mat4, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// The largest magnitude taken from users. It is well inside a float's range.
constexpr double largestNumber = 1e30;

/// Follows "a finite number" in error messages.
constexpr const char* usableRangeText = " from -1e30 to 1e30";

/// Whether the magnitude is at most `largestNumber`, rounded up to a float. False for NaN.
inline bool isUsable(double number) { return std::abs(number) <= double{static_cast<float>(largestNumber)}; }
inline bool isUsable(const dvec3& v) { return isUsable(v.x) && isUsable(v.y) && isUsable(v.z); }

/// Files, clips and TypeScript all give a quaternion as x, y, z, w.
inline dquat quaternionFrom(const dvec4& numbers) { return dquat::wxyz(numbers.w, numbers.x, numbers.y, numbers.z); }
inline dvec4 numbersOf(const dquat& q) { return {q.x, q.y, q.z, q.w}; }

struct SinCos {
    double sin;
    double cos;
};

/// Exact at multiples of 90 degrees, so that a quarter turn gives a matrix of zeros and ones.
SinCos sinCosDegrees(double degrees);

/// `v` normalised, or `fallback` if its length is zero or not finite.
dvec3 normalizeOr(const dvec3& v, const dvec3& fallback);

/// An orthonormal basis whose third column is along `z`, and whose second is as close to `up` as possible.
dmat3 basisAlong(const dvec3& z, const dvec3& up);

/// Not inlined: each inlined product adds half a kilobyte to the wasm.
dmat4 multiply(const dmat4& a, const dmat4& b);
/// The last row must be 0 0 0 1. A singular matrix gives numbers that are not finite.
dmat4 affineInverse(const dmat4& affine);
dvec3 transformDirection(const dmat4& matrix, const dvec3& direction);
dvec3 transformPoint(const dmat4& matrix, const dvec3& point);

} // namespace fwgl
