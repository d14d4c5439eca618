// The calls that a game makes for each object in each frame. scene/transform/matrix.cpp has the rest of transform.hpp.
#include "scene/transform/transform.hpp"

#include "core/simd.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/rotation.hpp"

namespace fwgl {
namespace {

using namespace simd;
using Double2 = double __attribute__((vector_size(16)));

[[gnu::noinline, gnu::cold]] Status unusable(const char* what, double x, double y, double z) {
    return invalid({what, " must be three finite numbers", usableRangeText, ", not (", x, ", ", y, ", ", z, ")."});
}

constexpr Float4 term(double divisor) {
    const auto value = static_cast<float>(1 / divisor);
    return Float4{value, value, value, value};
}

constexpr Double2 both(double value) { return Double2{value, value}; }

/// A shuffle of two vectors is slow in wasm, so signs are changed by multiplying.
struct Constants {
    /// Taylor series in x^2, from the highest term down. Within 45 degrees they are as accurate as a float.
    std::array<Float4, 5> sin{term(362880), term(-5040), term(120), term(-6), term(1)};
    std::array<Float4, 5> cos{term(40320), term(-720), term(24), term(-2), term(1)};
    std::array<Float4, 3> signs{Float4{1, -1, 1, -1}, Float4{1, 1, -1, -1}, Float4{-1, 1, 1, -1}};
    Float4 three{3, 3, 3, 3};
    Float4 half = term(2);

    Double2 halfTurn = both(180);
    Double2 perHalfTurn = both(1.0 / 180);
    /// Adding 1.5 x 2^52 rounds to a whole number, which is left in the low bits.
    Double2 rounder = both(0x1.8p52);
    std::array<Double2, 2> toHalfRadians{both(radiansPerDegree / 2),
                                         Double2{radiansPerDegree / 2, -radiansPerDegree / 2}};
    Int4 lastLane{0, 0, 0, -1};
    Int4 lastTwo{0, 0, 0, 2};
    Int4 one{1, 1, 1, 1};
    Int4 signBit{INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
};
constexpr Constants constants;

/// The Hamilton product q d, with one Newton step of normalisation, (3 - q.q) / 2, so that rounding errors do not
/// accumulate.
[[gnu::always_inline]] inline Float4 multiplyUnit(Float4 q, Float4 d, const Constants& k) {
    const Float4 x = shuffle<3, 2, 1, 0>(d) * k.signs[0];
    const Float4 y = shuffle<2, 3, 0, 1>(d) * k.signs[1];
    const Float4 z = shuffle<1, 0, 3, 2>(d) * k.signs[2];
    const Float4 product = (lane<0>(q) * x + lane<1>(q) * y) + (lane<2>(q) * z + lane<3>(q) * d);
    return product * ((k.three - sum(q * q)) * k.half);
}

/// The sines and cosines of half of each angle. The last lane has the complement of the first, whose sine and cosine
/// are swapped. One formula then gives all of a quaternion.
struct HalfAngles {
    Float4 sin;
    Float4 cos;
};

[[gnu::always_inline]] inline Float4 toFloats(Double2 low, Double2 high) {
    const auto narrow = [](Double2 pair) {
        return __builtin_convertvector(__builtin_shufflevector(pair, Double2{}, 0, 1, 2, 3), Float4);
    };
    return shuffle<0, 1, 4, 5>(narrow(low), narrow(high));
}

/// For radians within 45 degrees.
[[gnu::always_inline]] inline HalfAngles taylorSinCos(Float4 x, const Constants& k) {
    HalfAngles sum{k.sin[0], k.cos[0]};
#pragma GCC unroll 4
    for (size_t i = 1; i < k.sin.size(); ++i) sum = {(sum.sin * (x * x)) + k.sin[i], (sum.cos * (x * x)) + k.cos[i]};
    return {sum.sin * x, sum.cos};
}

/// For angles under 90 degrees, which need no range reduction.
[[gnu::always_inline]] inline HalfAngles halveAcute(const dvec3& degrees, const Constants& k) {
    const Float4 x = toFloats(Double2{degrees.x, degrees.y} * k.toHalfRadians[0],
                              Double2{degrees.z, degrees.z} * k.toHalfRadians[0]);
    const auto [sin, cos] = taylorSinCos(x, k);
    return {shuffle<0, 1, 2, 4>(sin, cos), shuffle<0, 1, 2, 4>(cos, sin)};
}

/// Takes whole quarter turns out of each half angle, with no branch.
[[gnu::always_inline]] inline HalfAngles halve(const dvec3& degrees, const Constants& k) {
    const auto reduce = [&](Double2 angles, Double2 toRadians) {
        const Double2 shifted = (angles * k.perHalfTurn) + k.rounder;
        return std::pair(std::bit_cast<Int4>(shifted), (angles - ((shifted - k.rounder) * k.halfTurn)) * toRadians);
    };
    const auto [quartersXy, restXy] = reduce(Double2{degrees.x, degrees.y}, k.toHalfRadians[0]);
    const auto [quartersZx, restZx] = reduce(Double2{degrees.z, degrees.x}, k.toHalfRadians[1]);
    // The complement has 1 - n quarter turns, which is ~n + 2.
    const Int4 quarters = (__builtin_shufflevector(quartersXy, quartersZx, 0, 2, 4, 6) ^ k.lastLane) + k.lastTwo;
    const auto [sin, cos] = taylorSinCos(toFloats(restXy, restZx), k);
    const auto negateIf = [&](Float4 value, Int4 bit1) {
        return std::bit_cast<Float4>(std::bit_cast<Int4>(value) ^ ((bit1 << 30) & k.signBit));
    };
    const Int4 isOdd = (quarters & k.one) == k.one;
    return {negateIf(isOdd ? cos : sin, quarters), negateIf(isOdd ? sin : cos, quarters - isOdd)};
}

/// quaternionFromAngles in floats.
[[gnu::always_inline]] inline Float4 quaternionOf(const HalfAngles& angles, const Constants& k) {
    const auto& [s, c] = angles;
    return (s * shuffle<1, 2, 0, 1>(c) * shuffle<2, 0, 1, 2>(c)) -
           (c * shuffle<1, 2, 0, 1>(s) * shuffle<2, 0, 1, 2>(s) * k.signs[0]);
}

/// Bounds all three angles with one comparison. NaN if any is.
inline double magnitudeOf(const dvec3& degrees) {
    return std::abs(degrees.x) + std::abs(degrees.y) + std::abs(degrees.z);
}

/// Past this many degrees, subtracting whole turns would round.
constexpr double hugeAngle = 1e9;

[[gnu::noinline, gnu::cold]] Float4 quaternionOfHugeAngles(double x, double y, double z) {
    return std::bit_cast<Float4>(vec4(numbersOf(quaternionFromAngles({x, y, z}))));
}

[[gnu::noinline]] void stopAiming(World& world, Slot node) {
    world.aim(node).target.reset();
    world.graph.transforms[node].set(Transform::isAimed, false);
}

[[gnu::always_inline]] inline void setRotation(World& world, Slot node, Float4 rotation, bool anglesAreStale) {
    Transform& transform = world.graph.transforms[node];
    transform.set(Transform::anglesAreStale, anglesAreStale);
    const bool isAimed = transform.has(Transform::isAimed);
    markMoved(world, node);
    store(&transform.rotation, rotation);
    if (isAimed) [[unlikely]]
        stopAiming(world, node);
}

} // namespace

Status setPosition(World& world, Slot node, const dvec3& position) {
    if (!isUsable(position)) return unusable("A position", position.x, position.y, position.z);
    world.graph.authored[node].position = position;
    Transform& transform = world.graph.transforms[node];
    transform.position = position;
    if (transform.has(Transform::isAimed)) [[unlikely]]
        setAim(world, node, world.aim(node));
    markMoved(world, node);
    return {};
}

Status translate(World& world, Slot node, const dvec3& offset) {
    if (!isUsable(offset)) return unusable("A translation", offset.x, offset.y, offset.z);
    return setPosition(world, node, world.graph.authored[node].position + offset);
}

Status setAngles(World& world, Slot node, const dvec3& degrees) {
    const Constants& k = opaque(constants);
    Float4 rotation;
    if (magnitudeOf(degrees) < hugeAngle) rotation = quaternionOf(halve(degrees, k), k);
    else if (isUsable(degrees)) rotation = quaternionOfHugeAngles(degrees.x, degrees.y, degrees.z);
    else return unusable("A rotation", degrees.x, degrees.y, degrees.z);
    world.graph.authored[node].angles = degrees;
    setRotation(world, node, rotation, false);
    return {};
}

Status setQuaternion(World& world, Slot node, const dquat& rotation) {
    const double length = glm::length(rotation);
    if (!isUsable({rotation.x, rotation.y, rotation.z}) || !isUsable(rotation.w) || length == 0) {
        return invalid({"A quaternion must be four finite numbers", usableRangeText, " that are not all 0, not (",
                        rotation.x, ", ", rotation.y, ", ", rotation.z, ", ", rotation.w, ")."});
    }
    // A quaternion of unit length to float precision is left unchanged, so that a saved rotation reads back exactly.
    const vec4 unit = numbersOf(std::abs(length - 1) < 2e-7 ? rotation : rotation / length);
    setRotation(world, node, load(&unit), true);
    return {};
}

Status rotate(World& world, Slot node, const dvec3& degrees) {
    const Constants& k = opaque(constants);
    const double magnitude = magnitudeOf(degrees);
    Float4 turn;
    // One frame's turn is nearly always this small, so the branch is well predicted. In setAngles it would not be.
    if (magnitude < 90) turn = quaternionOf(halveAcute(degrees, k), k);
    else if (magnitude < hugeAngle) turn = quaternionOf(halve(degrees, k), k);
    else if (isUsable(degrees)) turn = quaternionOfHugeAngles(degrees.x, degrees.y, degrees.z);
    else return unusable("A rotation", degrees.x, degrees.y, degrees.z);
    setRotation(world, node, multiplyUnit(load(&world.graph.transforms[node].rotation), turn, k), true);
    return {};
}

Status setScale(World& world, Slot node, const dvec3& scale) {
    if (!isUsable(scale)) return unusable("A scale", scale.x, scale.y, scale.z);
    world.graph.authored[node].scale = scale;
    Transform& transform = world.graph.transforms[node];
    const bool wasMirrored = transform.isMirrored();
    transform.scale = scale;
    if (transform.isMirrored() != wasMirrored) flipMirror(world.graph, node);
    markMoved(world, node);
    return {};
}

Status scale(World& world, Slot node, const dvec3& factors) {
    if (!isUsable(factors)) return unusable("A scale", factors.x, factors.y, factors.z);
    return setScale(world, node, world.graph.authored[node].scale * factors);
}

} // namespace fwgl
