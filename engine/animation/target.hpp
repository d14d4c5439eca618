// What can be animated. All but rotations and morph weights are entries of the property table.
#pragma once

#include "animation/clips/curves.hpp"
#include "scene/properties/properties.hpp"

namespace fwgl::animation {

class AnimationContext;

/// One animated property. If its node, material or texture has gone, it reads as 0 and ignores writes.
struct AnimationTarget {
    enum class Type : uint8_t {
        position,
        rotation,
        scale,
        morph,
        nodeProperty,
        materialProperty,
        textureProperty,
        joint
    };

    Handle node;
    uint32_t index = 0; ///< Of a morph target, or in the table of properties.
    Type type = Type::position;
    uint8_t map = 0; ///< For a texture: 0 for the node's own, or 1 plus the MaterialMap of its material's.

    bool operator==(const AnimationTarget&) const = default;
    /// Whether other nodes may share it.
    [[nodiscard]] bool isShared() const { return type == Type::materialProperty || type == Type::textureProperty; }
};
/// Its node, material or texture. 0 if that has gone.
Slot ownerOf(const World& world, const AnimationTarget& target);
/// The path of a property of the table, as findPropertyBinding takes it.
std::string propertyPathOf(const AnimationTarget& target);
/// A joint's angles, as clips and tweens name them.
AnimationTarget anglesTarget(Handle joint);

/// A property path, such as `position`, `material.opacity`, `material.normalMap.offset` or `morph.smile`, resolved
/// against a node.
struct PropertyBinding {
    Buffer<AnimationTarget> targets; ///< A morph has one for each mesh of the subtree that has it.
    Property format{};               ///< How its values are written.
    TrackType trackType = TrackType::numeric;

    /// The value, checked against the property's range.
    [[nodiscard]] Result<dvec4> parse(std::string_view text) const;
    /// A flag or a choice cannot be interpolated.
    [[nodiscard]] bool isDiscrete() const {
        return format.type == ValueType::boolean || format.type == ValueType::choice;
    }
};
Result<PropertyBinding> findPropertyBinding(AnimationContext& context, Slot node, std::string_view name);
Result<PropertyBinding> findMorph(AnimationContext& context, Slot top, std::string_view name);

/// The first node with this id, `top` included, or the one that a number names. The error lists the valid ids.
Result<Slot> findPart(const World& world, Slot top, std::string_view what, std::string_view id);

/// A rotation is a quaternion.
dvec4 readTarget(AnimationContext& context, const AnimationTarget& target);
/// Clamps the value to the property's range.
Status writeTarget(AnimationContext& context, const AnimationTarget& target, const dvec4& value);

/// A target's value in the form in which it was set: a rotation may be Euler angles, a quaternion or a look-at point.
struct ValueSnapshot {
    enum class Form : uint8_t { value, unset, angles, aim };

    AnimationTarget target;
    dvec4 value{0};
    Form form = Form::value;

    static ValueSnapshot of(AnimationContext& context, const AnimationTarget& target);
    Status restore(AnimationContext& context) const;
};

} // namespace fwgl::animation
