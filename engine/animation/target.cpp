#include "animation/target.hpp"

#include "animation/attributes.hpp"
#include "animation/context.hpp"
#include "core/numbers.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/scratch_object.hpp"
#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

using enum AnimationTarget::Type;

double clampToRange(const Property& property, double number) {
    if (property.type == ValueType::integer || property.type == ValueType::boolean ||
        property.type == ValueType::choice)
        number = std::nearbyint(number);
    const auto [min, max, excludesEnds] = property.range ? *property.range : Range();
    const double margin = excludesEnds ? 1e-9 : 0;
    return std::clamp(number, min + margin, max - margin);
}

Status propertyNotFound(Kind kind, std::string_view name) {
    NameList names;
    for (const Property& property : allProperties()) {
        if (property.belongsTo(kind) && property.type != ValueType::text) names.add(property.attribute);
    }
    const Status status = names.notFound("property", name);
    return invalid({"A ", kindName(kind), " cannot animate that. ", status.error().message,
                    hasShape(kind) ? " A material's go after \"material.\"." : ""});
}

/// Aims the target at its node's texture or material, or at the material's map whose name `path` starts with, which is
/// then removed from it.
Result<Kind> aimAtAsset(const World& world, bool isOfMaterial, std::string_view& path, AnimationTarget& target) {
    std::string_view rest = path;
    const std::string_view first = takeUpTo('.', rest);
    if (isOfMaterial && !rest.empty()) target.map = static_cast<uint8_t>(indexOfWord(materialMapNames, first) + 1);
    if (target.map) path = rest;
    target.type = isOfMaterial && !target.map ? materialProperty : textureProperty;
    const Kind kind = target.type == materialProperty ? Kind::material : Kind::texture;
    if (ownerOf(world, target)) return kind;
    return fail(ErrorCode::unknownName,
                {"The node has no ", target.map ? first : kindName(kind), " to animate. Give it one first."});
}

} // namespace

Slot ownerOf(const World& world, const AnimationTarget& target) {
    if (!world.graph.holds(target.node)) return 0;
    const Shape& shape = world.graph.shapes[target.node.slot];
    if (target.type == materialProperty) return shape.material;
    if (target.type != textureProperty) return target.node.slot;
    if (!target.map) return shape.texture;
    return shape.material ? world.assets.materials[shape.material].maps[target.map - 1U] : 0;
}

std::string propertyPathOf(const AnimationTarget& target) {
    const std::string_view name = allProperties()[target.index].name;
    if (target.map) return concat({"material.", wordAt(materialMapNames, target.map - 1U), ".", name});
    if (!target.isShared()) return std::string(name);
    return concat({target.type == materialProperty ? "material." : "texture.", name});
}

AnimationTarget anglesTarget(Handle joint) {
    static const auto index = static_cast<uint32_t>(findProperty(Kind::joint, "angles") - allProperties().data());
    return {joint, index, nodeProperty};
}

Result<dvec4> PropertyBinding::parse(std::string_view text) const {
    // The API returns a pair as a point with z = 0, so accept that form too.
    if (format.type == ValueType::pair && std::ranges::count(text, ' ') == 2 && text.ends_with(" 0"))
        text.remove_suffix(2);
    if (trackType == TrackType::quaternion) {
        Buffer<double> numbers;
        FWGL_TRY(parseNumbers(text, false, numbers));
        if (numbers.size() != 4) return invalid({"A quaternion takes 4 numbers, but has ", numbers.size(), "."});
        return dvec4(numbers[0], numbers[1], numbers[2], numbers[3]);
    }
    FWGL_LET(value, parseValue(format, text));
    FWGL_TRY(checkValue(format, value));
    return value.numbers;
}

Result<PropertyBinding> findMorph(AnimationContext& context, Slot top, std::string_view name) {
    PropertyBinding binding{.format = {.name = "A morph's weight", .type = ValueType::number}};
    NameList names;
    const Deformation* listed = nullptr;
    for (Traversal walk(context.world->graph, top); walk; walk.step()) {
        const Deformer* deformer = context.deformers.find(walk.node());
        for (uint32_t i = 0; deformer && i < deformer->weights.size(); ++i) {
            if (deformer->isMorphCalled(i, name) &&
                !binding.targets.push({context.world->graph.handleOf(walk.node()), i, morph}))
                return outOfMemory();
            // The primitives of one mesh have the same names, which are listed once.
            if (!listed || listed->morphNames != deformer->inModel->morphNames) names.add(deformer->morphName(i));
        }
        if (deformer && !deformer->weights.empty()) listed = deformer->inModel.get();
    }
    if (binding.targets.empty()) return names.notFound("morph target", name);
    return binding;
}

Result<PropertyBinding> findPropertyBinding(AnimationContext& context, Slot node, std::string_view name) {
    const World& world = *context.world;
    const size_t dot = name.find('.');
    const int prefix = dot == std::string_view::npos ? -1 : indexOfWord("morph material texture", name.substr(0, dot));
    if (prefix >= 0) name.remove_prefix(dot + 1);
    if (prefix == 0) return findMorph(context, node, name);

    AnimationTarget target{world.graph.handleOf(node), 0, nodeProperty};
    Kind kind = world.kindOf(node);
    if (prefix > 0) {
        FWGL_LET(ofAsset, aimAtAsset(world, prefix == 1, name, target));
        kind = ofAsset;
    }
    if ((kind == Kind::camera && name == "location") || (kind == Kind::light && name == "lightPosition"))
        name = "position";
    const bool isQuaternion = target.type == nodeProperty && equalsIgnoringCase(name, "quaternion");
    const Property* property = findProperty(kind, isQuaternion ? "rotation" : name);
    if (!property || property->type == ValueType::text) return propertyNotFound(kind, name);

    PropertyBinding binding{.format = *property};
    binding.format.optional = false;
    target.index = static_cast<uint32_t>(property - allProperties().data());
    if (const int part = indexOfWord("position rotation scale", property->attribute); isNode(kind) && part >= 0)
        target = {target.node, 0, static_cast<AnimationTarget::Type>(part)};
    if (target.type == rotation) binding.trackType = isQuaternion ? TrackType::quaternion : TrackType::eulerDegrees;
    if (!binding.targets.push(target)) return outOfMemory();
    return binding;
}

Result<Slot> findPart(const World& world, Slot top, std::string_view what, std::string_view id) {
    if (const Slot node = findReferenced(world, {.scope = ReferenceScope::inside}, top, id)) return node;
    NameList names;
    for (Traversal walk(world.graph, top); walk; walk.step()) names.add(nameOf(world, walk.node()));
    return names.notFound(what, id);
}

dvec4 readTarget(AnimationContext& context, const AnimationTarget& target) {
    World& world = *context.world;
    const Slot owner = ownerOf(world, target);
    if (!owner) return dvec4(0);
    switch (target.type) {
    case position: return {world.graph.authored[owner].position, 0};
    case rotation: return world.graph.transforms[owner].rotation;
    case scale: return {world.graph.authored[owner].scale, 0};
    case morph: return dvec4(context.deformers.find(owner)->weights[target.index]);
    case joint: return {world.joint(owner).angles, 0};
    default: return allProperties()[target.index].get(world, owner).numbers;
    }
}

Status writeTarget(AnimationContext& context, const AnimationTarget& target, const dvec4& value) {
    World& world = *context.world;
    const Slot owner = ownerOf(world, target);
    if (!owner) return {};
    const dvec4 usable = glm::clamp(value, -largestNumber, largestNumber);
    switch (target.type) {
    case position: return setPosition(world, owner, usable);
    case rotation: return setQuaternion(world, owner, quaternionFrom(value));
    case scale: return setScale(world, owner, usable);
    case joint: world.joint(owner).angles = value; return updateDofMatrix(world, owner);
    case morph: {
        Deformer& deformer = *context.deformers.find(owner);
        const auto weight = static_cast<float>(usable.x);
        if (std::exchange(deformer.weights[target.index], weight) != weight) deformer.posed = 0;
        return {};
    }
    default: break;
    }
    const Property& property = allProperties()[target.index];
    Value wanted;
    for (int i = 0; i < property.width(); ++i) wanted.numbers[i] = clampToRange(property, value[i]);
    if (isSame(property, wanted, property.get(world, owner))) return {};
    // An invalid value between two valid keys, such as a zero up vector, is skipped.
    Status status = setProperty(world, owner, property, wanted);
    return status || status.error().code == ErrorCode::outOfMemory ? std::move(status) : Status();
}

ValueSnapshot ValueSnapshot::of(AnimationContext& context, const AnimationTarget& target) {
    World& world = *context.world;
    const Slot owner = ownerOf(world, target);
    if (owner && target.type == rotation) {
        const Transform& transform = world.graph.transforms[owner];
        if (transform.has(Transform::isAimed))
            return {target, {world.aim(owner).target.value_or(dvec3(0)), 0}, Form::aim};
        if (!transform.has(Transform::anglesAreStale))
            return {target, {world.graph.authored[owner].angles, 0}, Form::angles};
    }
    const bool isProperty = owner != 0 && target.type >= nodeProperty && target.type <= textureProperty;
    const bool isUnset = isProperty && !allProperties()[target.index].get(world, owner).present;
    return {target, readTarget(context, target), isUnset ? Form::unset : Form::value};
}

Status ValueSnapshot::restore(AnimationContext& context) const {
    World& world = *context.world;
    const Slot owner = ownerOf(world, target);
    if (!owner || form == Form::value) return writeTarget(context, target, value);
    if (form == Form::angles) return setAngles(world, owner, value);
    if (form == Form::unset) return setProperty(world, owner, allProperties()[target.index], {.present = false});
    setAim(world, owner, {dvec3(value), world.aim(owner).up});
    return {};
}

} // namespace fwgl::animation
