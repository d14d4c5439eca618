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

/// The Hamilton product q d, with one Newton step of normalisation, (3 - q.q) / 2, so that rounding errors do not
/// accumulate.
[[gnu::always_inline]] inline Float4 multiplyUnit(Float4 q, Float4 d) {
    const Float4 x = shuffle<3, 6, 1, 4>(d, -d);
    const Float4 y = shuffle<2, 3, 4, 5>(d, -d);
    const Float4 z = shuffle<5, 0, 3, 6>(d, -d);
    const Float4 product = (lane<0>(q) * x + lane<1>(q) * y) + (lane<2>(q) * z + lane<3>(q) * d);
    return product * ((splat(3) - sum(q * q)) * splat(0.5F));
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
    world.graph.transforms[node].rotation = numbersOf(quaternionFromAngles(degrees));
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
    const vec4 step = numbersOf(quaternionFromAngles(degrees));
    vec4& rotation = world.graph.transforms[node].rotation;
    store(&rotation, multiplyUnit(load(&rotation), load(&step)));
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
