#include "animation/tweens/tween_values.hpp"

#include "animation/context.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {

Status TweenValues::setName(size_t number, std::string_view name) {
    if (number > names_.size()) return invalid({"A tween's names must be numbered in order."});
    if (!hasRoomFor(name.size() + growthOf(names_))) return outOfMemory();
    (number == names_.size() ? names_.emplace_back() : names_[number]) = {std::string(name)};
    return {};
}

Status TweenValues::lookUp(AnimationContext& context, Slot node, Name& name) {
    const World& world = *context.world;
    const uint32_t kind = 1U << static_cast<uint32_t>(world.kindOf(node));
    if ((name.kinds & kind) != 0) {
        AnimationTarget& target = name.binding.targets[0];
        target.node = world.graph.handleOf(node);
        if (!target.isShared() || ownerOf(world, target)) return {};
    }
    Result<PropertyBinding> found = findPropertyBinding(context, node, name.text);
    if (!found) return found.status().within({"tween"});
    AnimationTarget& target = found->targets[0];
    // Tween the Euler angles themselves, so that they read back as set and can exceed a full turn.
    if (found->trackType == TrackType::eulerDegrees) {
        target.index = static_cast<uint32_t>(findProperty(Kind::group, "rotation") - allProperties().data());
        target.type = AnimationTarget::Type::nodeProperty;
    }
    const bool isAsBefore =
        name.kinds != 0 && name.binding.targets[0].type == target.type && name.binding.targets[0].index == target.index;
    name.kinds = (isAsBefore ? name.kinds : 0) | kind;
    // Morph targets differ from node to node.
    if (target.type == AnimationTarget::Type::morph) name.kinds = 0;
    name.binding = std::move(*found);
    return {};
}

Status TweenValues::add(const PropertyBinding& binding, dvec4 value) {
    if (binding.trackType == TrackType::quaternion)
        value = std::bit_cast<vec4>(normalized(std::bit_cast<Float4>(vec4(value))));
    for (const AnimationTarget& target : binding.targets) {
        if (!endValues.push({value, target, binding.isDiscrete()})) return outOfMemory();
    }
    return {};
}

Result<bool> TweenValues::addNumbers(AnimationContext& context, Slot node, size_t name,
                                     std::span<const double> numbers) {
    FWGL_TRY(lookUp(context, node, names_[name]));
    const PropertyBinding& binding = names_[name].binding;
    const Property& format = binding.format;
    const size_t width = binding.trackType == TrackType::quaternion ? 4 : static_cast<size_t>(format.width());
    const bool spreads = format.broadcasts && numbers.size() == 1;
    const bool lacksAlpha = format.type == ValueType::color && numbers.size() == 3;
    if (binding.isDiscrete() || (numbers.size() != width && !spreads && !lacksAlpha)) return false;
    Value value;
    value.numbers.w = lacksAlpha ? 1 : 0;
    for (size_t i = 0; i < (spreads ? width : numbers.size()); ++i)
        value.numbers[static_cast<int>(i)] = numbers[spreads ? 0 : i];
    if (!isUsable(value.numbers.w) || !checkValue(format, value)) return false;
    FWGL_TRY(add(binding, value.numbers));
    return true;
}

Status TweenValues::addText(AnimationContext& context, Slot node, size_t name, std::string_view text) {
    FWGL_TRY(lookUp(context, node, names_[name]));
    Result<dvec4> value = names_[name].binding.parse(text);
    if (!value) return value.status().within({"tween: ", names_[name].text});
    return add(names_[name].binding, *value);
}

} // namespace fwgl::animation
