// The calls that a game makes for each object in each frame. scene/transform/matrix.cpp has the rest of transform.hpp.
#include "scene/transform/transform.hpp"

#include "core/simd.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/rotation.hpp"

namespace fwgl {
namespace {

using namespace simd;

[[gnu::noinline, gnu::cold]] Status unusable(const char* what, double x, double y, double z) {
    return invalid({what, " must be three finite numbers", usableRangeText, ", not (", x, ", ", y, ", ", z, ")."});
}

constexpr Float4 term(double divisor) {
    const auto value = static_cast<float>(1 / divisor);
    return Float4{value, value, value, value};
}

/// A shuffle of two vectors is slow in wasm, so signs are changed by multiplying.
struct Constants {
    /// Taylor series in x^2, from the highest term down. Within 45 degrees they are as accurate as a float.
    std::array<Float4, 5> sin{term(362880), term(-5040), term(120), term(-6), term(1)};
    std::array<Float4, 5> cos{term(40320), term(-720), term(24), term(-2), term(1)};
    std::array<Float4, 3> signs{Float4{1, -1, 1, -1}, Float4{1, 1, -1, -1}, Float4{-1, 1, 1, -1}};
    Float4 three{3, 3, 3, 3};
    Float4 half = term(2);
};
constexpr Constants constants;

/// The Hamilton product q d, with one Newton step of normalisation, (3 - q.q) / 2, so that rounding errors do not
/// accumulate.
[[gnu::always_inline]] inline Float4 multiplyUnit(Float4 q, Float4 d) {
    const Constants& k = opaque(constants);
    const Float4 x = shuffle<3, 2, 1, 0>(d) * k.signs[0];
    const Float4 y = shuffle<2, 3, 0, 1>(d) * k.signs[1];
    const Float4 z = shuffle<1, 0, 3, 2>(d) * k.signs[2];
    const Float4 product = (lane<0>(q) * x + lane<1>(q) * y) + (lane<2>(q) * z + lane<3>(q) * d);
    return product * ((k.three - sum(q * q)) * k.half);
}

/// quaternionFromAngles in floats, with the three angles side by side and no branch.
[[gnu::always_inline]] inline Float4 quaternionInFloats(const dvec3& degrees) {
    const Constants& k = opaque(constants);
    // Adding 1.5 x 2^52 rounds a half angle to a whole number of quarter turns, which is left in the low bits.
    const auto reduce = [](double angle) {
        const double shifted = (angle * (1.0 / 180)) + 0x1.8p52;
        return std::pair(static_cast<int32_t>(std::bit_cast<uint64_t>(shifted)),
                         static_cast<float>((angle - ((shifted - 0x1.8p52) * 180)) * (radiansPerDegree / 2)));
    };
    const auto [quartersX, restX] = reduce(degrees.x);
    const auto [quartersY, restY] = reduce(degrees.y);
    const auto [quartersZ, restZ] = reduce(degrees.z);
    // The last lane has the complement of the first, whose sine and cosine are swapped. One formula then gives w too.
    const Float4 x{restX, restY, restZ, -restX};
    const Int4 quarters{quartersX, quartersY, quartersZ, 1 - quartersX};
    Float4 sin = k.sin[0];
    Float4 cos = k.cos[0];
#pragma GCC unroll 4
    for (size_t i = 1; i < k.sin.size(); ++i) {
        sin = (sin * (x * x)) + k.sin[i];
        cos = (cos * (x * x)) + k.cos[i];
    }
    sin *= x;
    const Int4 isOdd = (quarters << 31) >> 31;
    const auto negateIf = [](Float4 value, Int4 bit1) {
        return std::bit_cast<Float4>(std::bit_cast<Int4>(value) ^ (bit1 >> 1 << 31));
    };
    const Float4 s = negateIf(isOdd ? cos : sin, quarters);
    const Float4 c = negateIf(isOdd ? sin : cos, quarters - isOdd);
    return (s * shuffle<1, 2, 0, 1>(c) * shuffle<2, 0, 1, 2>(c)) -
           (c * shuffle<1, 2, 0, 1>(s) * shuffle<2, 0, 1, 2>(s) * k.signs[0]);
}

/// Past a billion degrees, subtracting whole turns would round. False for NaN too.
inline bool areModerate(const dvec3& degrees) {
    return std::abs(degrees.x) + std::abs(degrees.y) + std::abs(degrees.z) < 1e9;
}

[[gnu::noinline, gnu::cold]] Float4 quaternionOfHugeAngles(double x, double y, double z) {
    return std::bit_cast<Float4>(vec4(numbersOf(quaternionFromAngles({x, y, z}))));
}

[[gnu::always_inline]] inline Float4 rotationOf(const dvec3& degrees) {
    return areModerate(degrees) ? quaternionInFloats(degrees) : quaternionOfHugeAngles(degrees.x, degrees.y, degrees.z);
}

[[gnu::noinline]] void stopAiming(World& world, Slot node) {
    world.aim(node).target.reset();
    world.graph.transforms[node].set(Transform::isAimed, false);
}

inline void markRotated(World& world, Slot node, bool anglesAreStale) {
    Transform& transform = world.graph.transforms[node];
    transform.set(Transform::anglesAreStale, anglesAreStale);
    if (transform.has(Transform::isAimed)) [[unlikely]]
        stopAiming(world, node);
    markMoved(world, node);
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
    if (!isUsable(degrees)) return unusable("A rotation", degrees.x, degrees.y, degrees.z);
    world.graph.authored[node].angles = degrees;
    store(&world.graph.transforms[node].rotation, rotationOf(degrees));
    markRotated(world, node, false);
    return {};
}

Status setQuaternion(World& world, Slot node, const dquat& rotation) {
    const double length = glm::length(rotation);
    if (!isUsable({rotation.x, rotation.y, rotation.z}) || !isUsable(rotation.w) || length == 0) {
        return invalid({"A quaternion must be four finite numbers", usableRangeText, " that are not all 0, not (",
                        rotation.x, ", ", rotation.y, ", ", rotation.z, ", ", rotation.w, ")."});
    }
    // A quaternion of unit length to float precision is left unchanged, so that a saved rotation reads back exactly.
    world.graph.transforms[node].rotation = numbersOf(std::abs(length - 1) < 2e-7 ? rotation : rotation / length);
    markRotated(world, node, true);
    return {};
}

Status rotate(World& world, Slot node, const dvec3& degrees) {
    if (!isUsable(degrees)) return unusable("A rotation", degrees.x, degrees.y, degrees.z);
    vec4& rotation = world.graph.transforms[node].rotation;
    store(&rotation, multiplyUnit(load(&rotation), rotationOf(degrees)));
    markRotated(world, node, true);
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
