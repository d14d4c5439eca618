// Generates an entry of the property table from a field of a struct.
#pragma once

#include "scene/components/shapes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::fields {

// Conversions between each C++ type and Value.

template <class T>
struct Field {
    static constexpr ValueType type = std::is_enum_v<T> ? ValueType::choice : ValueType::number;
    static constexpr bool optional = false;
    static Value toValue(T field) { return {dvec4(static_cast<double>(field))}; }
    static T fromValue(const Value& value) { return static_cast<T>(value.numbers.x); }
};

template <int Width>
struct Field<glm::vec<Width, double>> {
    using Vector = glm::vec<Width, double>;
    static constexpr std::array types = {ValueType::pair, ValueType::triple, ValueType::color};
    static constexpr ValueType type = types[Width - 2];
    static constexpr bool optional = false;
    static Value toValue(const Vector& field) {
        Value value;
        for (int i = 0; i < Width; ++i) value.numbers[i] = field[i];
        return value;
    }
    static Vector fromValue(const Value& value) { return Vector(value.numbers); }
};

template <class T>
struct Field<std::optional<T>> : Field<T> {
    static constexpr bool optional = true;
    static Value toValue(const std::optional<T>& field) {
        return field ? Field<T>::toValue(*field) : Value{.present = false};
    }
    static std::optional<T> fromValue(const Value& value) {
        return value.present ? std::optional(Field<T>::fromValue(value)) : std::nullopt;
    }
};

template <>
struct Field<std::string> {
    static constexpr ValueType type = ValueType::text;
    static constexpr bool optional = false;
    static Value toValue(const std::string& field) { return {.text = field}; }
    static std::string_view fromValue(const Value& value) { return value.text; }
};

template <class T>
constexpr ValueType typeOf() {
    if (std::is_same_v<T, bool>) return ValueType::boolean;
    return std::is_same_v<T, uint32_t> ? ValueType::integer : Field<T>::type;
}

// Reading and writing each struct, with the side effects that a write needs.

template <class Owner>
struct Access;

template <class Owner, Pool<Owner> World::* Members>
struct ComponentAccess {
    static Owner& read(World& world, Slot node) { return (world.*Members)[world.dataSlotOf(node)]; }
    static Status write(World& world, Slot node, const Owner& owner) {
        read(world, node) = owner;
        return {};
    }
};
template <>
struct Access<Camera> : ComponentAccess<Camera, &World::cameras> {};
template <>
struct Access<Light> : ComponentAccess<Light, &World::lights> {};

template <>
struct Access<EnvironmentSettings> {
    static EnvironmentSettings& read(World& world, Slot node) { return world.scene(node); }
    static Status write(World& world, Slot node, const EnvironmentSettings& settings) {
        read(world, node) = settings;
        return {};
    }
};

template <>
struct Access<DrawStyle> : ComponentAccess<DrawStyle, &World::drawStyles> {
    static constexpr auto write = setDrawStyle;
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
struct Access<Material> {
    static Material& read(World& world, Slot slot) { return world.assets.materials[slot]; }
    static Status write(World& world, Slot slot, const Material& material) {
        world.assets.updateMaterial(slot, material);
        return {};
    }
};

template <>
struct Access<TextureSettings> {
    static TextureSettings& read(World& world, Slot slot) { return world.assets.textures[slot]; }
    static Status write(World& world, Slot slot, const TextureSettings& settings) {
        world.assets.updateTexture(slot, settings);
        return {};
    }
};

/// Not inlined, so that the wasm has one copy for each struct rather than each field.
template <class Owner>
[[gnu::noinline]] Status change(World& world, Slot slot, const Value& value, void (*assign)(Owner&, const Value&)) {
    Owner owner = Access<Owner>::read(world, slot);
    assign(owner, value);
    return Access<Owner>::write(world, slot, owner);
}

template <class Owner, auto Member>
constexpr Property field(uint32_t kinds, const char* name, const char* attribute, const Range* range = nullptr,
                         const char* choices = nullptr) {
    using Type = std::remove_reference_t<decltype(std::declval<Owner&>().*Member)>;
    return {kinds,
            name,
            attribute,
            typeOf<Type>(),
            Field<Type>::optional,
            [](World& world, Slot slot) { return Field<Type>::toValue(Access<Owner>::read(world, slot).*Member); },
            [](World& world, Slot slot, const Value& value) {
                return change<Owner>(world, slot, value,
                                     [](Owner& owner, const Value& to) { owner.*Member = Field<Type>::fromValue(to); });
            },
            range,
            choices};
}

} // namespace fwgl::fields
