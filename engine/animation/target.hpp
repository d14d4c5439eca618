// The things that can be animated. All but rotations and morph weights are lines of the table of properties.
#pragma once

#include "animation/curves.hpp"
#include "scene/properties.hpp"

namespace fwgl::animation {

class Context;

/// Once its node has been disposed, or has lost the material or texture, it reads as 0 and takes no value.
struct Target {
    enum class Type : uint8_t { position, rotation, scale, morph, ofNode, ofMaterial, ofTexture, joint };

    Handle node;
    uint32_t index = 0; ///< Of a morph target, or in the table of properties.
    Type type = Type::position;

    bool operator==(const Target&) const = default;
    /// Whether other nodes may lead to it too.
    [[nodiscard]] bool isShared() const { return type == Type::ofMaterial || type == Type::ofTexture; }
};
/// Its node, material or texture. 0 if that has gone.
Slot ownerOf(const World& world, const Target& target);
/// A joint's angles, as clips and tweens name them.
Target anglesTarget(Handle joint);

/// What a name such as `position`, `material.opacity` or `morph.smile` means for a node.
struct Aspect {
    Buffer<Target> targets; ///< A morph has one for each mesh in the node that has it.
    Property format{};      ///< How its values are written.
    Quantity quantity = Quantity::plain;

    /// The value, checked against the property's range.
    [[nodiscard]] Result<dvec4> parse(std::string_view text) const;
    /// A flag or a choice has nothing between two values.
    [[nodiscard]] bool isDiscrete() const { return format.type == ValueType::flag || format.type == ValueType::choice; }
};
Result<Aspect> findAspect(Context& context, Slot node, std::string_view name);
Result<Aspect> findMorph(Context& context, Slot top, std::string_view name);

/// The first node with this id, `top` included, or the one that a number names. The error lists those that there are.
Result<Slot> findPart(const World& world, Slot top, std::string_view what, std::string_view id);

/// A rotation is a quaternion.
dvec4 readTarget(Context& context, const Target& target);
/// A value outside the property's range is brought into it.
Status writeTarget(Context& context, const Target& target, const dvec4& value);

/// A target's value, exactly as it was set: a rotation may have been angles, a quaternion or an aim.
struct Snapshot {
    enum class Form : uint8_t { value, unset, angles, aim };

    Target target;
    dvec4 value{0};
    Form form = Form::value;

    static Snapshot of(Context& context, const Target& target);
    Status restore(Context& context) const;
};

} // namespace fwgl::animation
