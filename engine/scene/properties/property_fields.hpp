// Makes a property's getter and setter from a field of a struct.
#pragma once

#include "scene/components/shapes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::fields {

// Conversions between each C++ type and Value.

template <class T>
struct Field {
    static Value toValue(T field) { return {dvec4(static_cast<double>(field))}; }
    static T fromValue(const Value& value) { return static_cast<T>(value.numbers.x); }
};

template <int Width>
struct Field<glm::vec<Width, double>> {
    using Vector = glm::vec<Width, double>;
    static Value toValue(const Vector& field) {
        Value value;
        for (int i = 0; i < Width; ++i) value.numbers[i] = field[i];
        return value;
    }
    static Vector fromValue(const Value& value) { return Vector(value.numbers); }
};

template <class T>
struct Field<std::optional<T>> {
    static Value toValue(const std::optional<T>& field) {
        return field ? Field<T>::toValue(*field) : Value{.present = false};
    }
    static std::optional<T> fromValue(const Value& value) {
        return value.present ? std::optional(Field<T>::fromValue(value)) : std::nullopt;
    }
};

template <>
struct Field<std::string> {
    static Value toValue(const std::string& field) { return {.text = field}; }
    static std::string_view fromValue(const Value& value) { return value.text; }
};

// Reading and writing the object that each struct is a part of, with the side effects that a write needs.

template <class Owner>
struct Access;

template <class Owner, Pool<Owner> World::* Members>
struct PoolAccess {
    static Owner& read(World& world, Slot node) { return (world.*Members)[world.dataSlotOf(node)]; }
    static Status write(World& world, Slot node, const Owner& owner) {
        read(world, node) = owner;
        return {};
    }
};
template <>
struct Access<CameraProperties> : PoolAccess<Camera, &World::cameras> {};
template <>
struct Access<LightProperties> : PoolAccess<Light, &World::lights> {};

template <>
struct Access<EnvironmentSettings> {
    static EnvironmentSettings& read(World& world, Slot node) { return world.scene(node); }
    static Status write(World& world, Slot node, const EnvironmentSettings& settings) {
        read(world, node) = settings;
        return {};
    }
};

template <>
struct Access<DrawProperties> : PoolAccess<DrawStyle, &World::drawStyles> {
    static constexpr auto write = setDrawStyle;
};

template <>
struct Access<ProceduralProperties> : PoolAccess<Procedural, &World::procedurals> {
    static constexpr auto write = setProcedural;
};

template <>
struct Access<Aim> {
    static Aim& read(World& world, Slot node) { return world.aim(node); }
    static Status write(World& world, Slot node, const Aim& aim) {
        if (aim.up == dvec3(0)) return invalid({"The up vector must have a direction, so it cannot be (0, 0, 0)."});
        setAim(world, node, aim);
        return {};
    }
};

template <>
struct Access<Dimensions> {
    static constexpr auto read = dimensionsOf;
    static constexpr auto write = setDimensions;
};

template <>
struct Access<MaterialProperties> {
    static Material& read(World& world, Slot slot) { return world.assets.materials[slot]; }
    static Status write(World& world, Slot slot, const Material& material) {
        world.assets.updateMaterial(slot, material);
        return {};
    }
};

template <>
struct Access<TextureProperties> {
    static TextureSettings& read(World& world, Slot slot) { return world.assets.textures[slot]; }
    static Status write(World& world, Slot slot, const TextureSettings& settings) {
        world.assets.updateTexture(slot, settings);
        return {};
    }
};
template <>
struct Access<SamplerState> : Access<TextureProperties> {};

/// Not inlined, so that the wasm has one copy for each struct rather than each field.
template <class Owner>
[[gnu::noinline]] Status change(World& world, Slot slot, const Value& value, void (*assign)(Owner&, const Value&)) {
    auto owner = Access<Owner>::read(world, slot);
    assign(owner, value);
    return Access<Owner>::write(world, slot, owner);
}

struct Accessors {
    Value (*get)(World& world, Slot slot);
    Status (*set)(World& world, Slot slot, const Value& value);
};

template <class Owner, auto Member>
using FieldOf = Field<std::remove_reference_t<decltype(std::declval<Owner&>().*Member)>>;

template <class Owner, auto Member>
Value getField(World& world, Slot slot) {
    return FieldOf<Owner, Member>::toValue(Access<Owner>::read(world, slot).*Member);
}

template <class Owner, auto Member>
Status setField(World& world, Slot slot, const Value& value) {
    return change<Owner>(world, slot, value,
                         [](Owner& owner, const Value& to) { owner.*Member = FieldOf<Owner, Member>::fromValue(to); });
}

template <class Owner, auto Member>
constexpr Accessors field{getField<Owner, Member>, setField<Owner, Member>};

} // namespace fwgl::fields
