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

/// Half of what a turn by some angles multiplies a quaternion by, ready for SIMD: q d / 2 = x X + y Y + z Z + w W.
struct Turn {
    dvec3 degrees{0};
    Float4 x{0.5F, 0, 0, 0};
    Float4 y{0, 0.5F, 0, 0};
    Float4 z{0, 0, 0.5F, 0};
    Float4 w{0, 0, 0, 0.5F};
};

struct Orientation {
    dvec3 degrees{0};
    vec4 rotation{0, 0, 0, 1};
};

/// Loops tend to give many objects the same angles.
Turn lastTurn;
Orientation lastSet;

[[gnu::noinline]] bool prepareTurn(double x, double y, double z) {
    if (!isUsable({x, y, z})) return false;
    const vec4 d = vec4(numbersOf(quaternionFromAngles({x, y, z}))) / 2.0F;
    lastTurn = {
        {x, y, z}, Float4{d.w, -d.z, d.y, -d.x}, Float4{d.z, d.w, -d.x, -d.y}, Float4{-d.y, d.x, d.w, -d.z}, load(&d)};
    return true;
}

constexpr Float4 three{3, 3, 3, 3};

/// The factor (3 - q.q) / 2 is one Newton step of normalisation, which stops rounding errors from accumulating.
[[gnu::always_inline]] inline void applyTurn(Transform& transform, const Turn& turn, Float4 threes) {
    const Float4 q = load(&transform.rotation);
    const Float4 half = (lane<0>(q) * turn.x + lane<1>(q) * turn.y) + (lane<2>(q) * turn.z + lane<3>(q) * turn.w);
    store(&transform.rotation, half * (threes - sum(q * q)));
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
    if (degrees != lastSet.degrees) {
        if (!isUsable(degrees)) return unusable("A rotation", degrees.x, degrees.y, degrees.z);
        lastSet = {degrees, vec4(numbersOf(quaternionFromAngles(degrees)))};
    }
    world.graph.authored[node].angles = degrees;
    world.graph.transforms[node].rotation = lastSet.rotation;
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
    if (degrees != lastTurn.degrees && !prepareTurn(degrees.x, degrees.y, degrees.z))
        return unusable("A rotation", degrees.x, degrees.y, degrees.z);
    applyTurn(world.graph.transforms[node], lastTurn, three);
    markRotated(world, node, true);
    return {};
}

void repeatLastTurn(World& world, std::span<const Slot> nodes) {
    const Turn turn = lastTurn;
    const Float4 threes = opaque(three);
    Transform* transforms = world.graph.transforms.data();
    Space* const* spaceOf = world.graph.spaceOf.data();
    uint32_t flags = 0;
    for (const Slot node : nodes) {
        const uint32_t rowAndFlags = transforms[node].rowAndFlags |= Transform::anglesAreStale;
        flags |= rowAndFlags;
        applyTurn(transforms[node], turn, threes);
        if (Space* space = spaceOf[node]) [[likely]]
            space->dirtyTransforms.add(rowAndFlags & Transform::rowMask);
    }
    // Apart from the loop above, which a call would cost its registers.
    if ((flags & Transform::isAimed) == 0) return;
    for (const Slot node : nodes) markRotated(world, node, true);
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
