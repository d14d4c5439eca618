#include "core/limits.hpp"
#include "scene/layout.hpp"
#include "scene/nodes.hpp"
#include "scene/properties.hpp"
#include "scene/shapes.hpp"
#include "scene/transform.hpp"

namespace fwgl {
namespace {

// How each C++ type is a Value.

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

template <class T>
constexpr ValueType typeOf() {
    if (std::is_same_v<T, bool>) return ValueType::flag;
    return std::is_same_v<T, uint32_t> ? ValueType::whole : Field<T>::type;
}

// How each struct is read, and written with whatever must follow.

template <class Owner>
struct Access;

template <class Owner, Pool<Owner> World::* Members>
struct ComponentAccess {
    static Owner& read(World& world, Slot node) { return (world.*Members)[world.componentOf(node)]; }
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
struct Access<Mapping> {
    static Mapping& read(World& world, Slot slot) { return world.assets.textures[slot]; }
    static Status write(World& world, Slot slot, const Mapping& mapping) {
        world.assets.updateTexture(slot, mapping);
        return {};
    }
};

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
                Owner owner = Access<Owner>::read(world, slot);
                owner.*Member = Field<Type>::fromValue(value);
                return Access<Owner>::write(world, slot, owner);
            },
            range,
            choices};
}

constexpr Property spreading(Property property, ValueType type) {
    property.type = type;
    property.spreads = true;
    return property;
}

// The properties that are more than a field.

template <dvec3 Authored::* Member>
Value getAuthored(World& world, Slot node) {
    if (Member == &Authored::angles) anglesOf(world.graph, node);
    return {dvec4(world.graph.authored[node].*Member, 0)};
}

template <Status (*Set)(World&, Slot, const dvec3&)>
Status setTriple(World& world, Slot node, const Value& value) {
    return Set(world, node, dvec3(value.numbers));
}

Value getVisible(World& world, Slot node) { return Field<bool>::toValue(world.graph.nodes[node].visible); }
Status putVisible(World& world, Slot node, const Value& value) { return setVisible(world, node, value.numbers.x != 0); }

Value getColor(World& world, Slot node) { return {world.graph.shapes[node].color}; }
Status putColor(World& world, Slot node, const Value& value) {
    world.graph.shapes[node].color = value.numbers;
    markRestyled(world, node);
    return {};
}

using Background = Field<std::optional<Color>>;
Value getBackground(World& world, Slot node) { return Background::toValue(world.scene(node).background); }
Status putBackground(World& world, Slot node, const Value& value) {
    world.scene(node).background = Background::fromValue(value);
    return {};
}

Value getLightType(World& world, Slot node) { return Field<LightType>::toValue(world.light(node).type); }
/// A light that gains a direction shines at the origin, unless it has been given one.
Status putLightType(World& world, Slot node, const Value& value) {
    Light& light = world.light(node);
    light.type = Field<LightType>::fromValue(value);
    if (light.type != LightType::point && !light.target && anglesOf(world.graph, node) == dvec3(0)) {
        setAim(world, node, {dvec3(0), light.up});
    }
    return {};
}

Status putWrap(World& world, Slot slot, const Value& value) {
    Mapping mapping = Access<Mapping>::read(world, slot);
    mapping.wrapU = mapping.wrapV = Field<Wrap>::fromValue(value);
    return Access<Mapping>::write(world, slot, mapping);
}

constexpr Property bothAxes(Property wrap) {
    wrap.set = putWrap;
    return wrap;
}

constexpr uint32_t of(Kind kind) { return 1U << static_cast<uint32_t>(kind); }
constexpr uint32_t nodes = (of(Kind::material) - 1) & ~of(Kind::scene);
constexpr uint32_t shapes = nodes & ~(of(Kind::cube) - 1);
constexpr uint32_t camera = of(Kind::camera);
constexpr uint32_t light = of(Kind::light);
constexpr uint32_t material = of(Kind::material);
constexpr uint32_t texture = of(Kind::texture);
constexpr uint32_t ringed = of(Kind::sphere) | of(Kind::torus) | of(Kind::capsule);
constexpr uint32_t tall = of(Kind::cylinder) | of(Kind::cone) | of(Kind::capsule);

constexpr Range unit{0, 1};
constexpr Range notNegative{0};
constexpr Range positive{0, largestNumber, true};
constexpr Range fieldOfView{0, 180, true};
constexpr Range coneAngle{0, 90};
constexpr Range segmentCount{3, limits::segments};
constexpr Range ringCount{2, limits::segments};
constexpr const char* wraps = "repeat clamp mirror";

using enum ValueType;

// Archives store a choice by its position, so new choices go at the end.
// clang-format off
constexpr std::array table = {
    Property{nodes, "position", "position", triple, false, getAuthored<&Authored::position>, setTriple<setPosition>},
    Property{nodes, "rotation", "rotation", triple, false, getAuthored<&Authored::angles>, setTriple<setAngles>},
    spreading({nodes, "scaling", "scale", triple, false, getAuthored<&Authored::scale>, setTriple<setScale>}, triple),
    Property{nodes, "visible", "visible", flag, false, getVisible, putVisible},
    Property{shapes, "color", "color", color, false, getColor, putColor, &unit},
    Property{of(Kind::scene), "background", "background", color, true, getBackground, putBackground, &unit},

    spreading(field<Dimensions, &Dimensions::size>(of(Kind::cube), "size", "size", &notNegative), triple),
    spreading(field<Dimensions, &Dimensions::size>(of(Kind::plane), "size", "size", &notNegative), pair),
    field<Dimensions, &Dimensions::radius>(ringed | tall, "radius", "radius", &notNegative),
    field<Dimensions, &Dimensions::topRadius>(of(Kind::cylinder), "topRadius", "topRadius", &notNegative),
    field<Dimensions, &Dimensions::height>(tall, "height", "height", &notNegative),
    field<Dimensions, &Dimensions::tube>(of(Kind::torus), "tube", "tube", &notNegative),
    field<Dimensions, &Dimensions::segments>(ringed | tall, "segments", "segments", &segmentCount),
    field<Dimensions, &Dimensions::rings>(ringed, "rings", "rings", &ringCount),

    field<Aim, &Aim::target>(camera | light, "target", "target"),
    field<Aim, &Aim::up>(camera, "upVec", "up"),
    field<Camera, &Camera::projection>(camera, "projection", "projection", nullptr, "perspective orthographic"),
    field<Camera, &Camera::fovY>(camera, "fovY", "fov", &fieldOfView),
    field<Camera, &Camera::viewHeight>(camera, "viewHeight", "viewHeight", &positive),
    field<Camera, &Camera::near>(camera, "nearPlaneDistance", "near", &positive),
    field<Camera, &Camera::far>(camera, "farPlaneDistance", "far", &positive),
    field<Camera, &Camera::aspectRatio>(camera, "aspectRatio", "aspect", &positive),

    Property{light, "type", "type", choice, false, getLightType, putLightType, nullptr, "point directional spot"},
    field<Light, &Light::ambient>(light, "ambientColor", "ambient", &notNegative),
    field<Light, &Light::diffuse>(light, "diffuseColor", "diffuse", &notNegative),
    field<Light, &Light::specular>(light, "specularColor", "specular", &notNegative),
    field<Light, &Light::range>(light, "range", "range", &positive),
    field<Light, &Light::attenuation>(light, "attenuation", "attenuation", &notNegative),
    field<Light, &Light::angle>(light, "angle", "angle", &coneAngle),
    field<Light, &Light::softness>(light, "softness", "softness", &unit),

    field<Material, &Material::model>(material, "model", "model", nullptr, "phong unlit pbr"),
    field<Material, &Material::ambient>(material, "ambient", "ambient", &unit),
    field<Material, &Material::diffuse>(material, "diffuse", "diffuse", &unit),
    field<Material, &Material::specular>(material, "specular", "specular", &unit),
    field<Material, &Material::tint>(material, "tint", "tint", &unit),
    field<Material, &Material::emissive>(material, "emissive", "emissive", &unit),
    field<Material, &Material::shininess>(material, "shininess", "shininess", &notNegative),
    field<Material, &Material::opacity>(material, "opacity", "opacity", &unit),
    field<Material, &Material::doubleSided>(material, "doubleSided", "doubleSided"),
    field<Material, &Material::alphaMode>(material, "alphaMode", "alphaMode", nullptr, "auto opaque mask blend"),
    field<Material, &Material::alphaCutoff>(material, "alphaCutoff", "alphaCutoff", &notNegative),
    field<Material, &Material::metallic>(material, "metallic", "metallic", &unit),
    field<Material, &Material::roughness>(material, "roughness", "roughness", &unit),
    field<Material, &Material::emissiveStrength>(material, "emissiveStrength", "emissiveStrength", &notNegative),
    field<Material, &Material::normalScale>(material, "normalScale", "normalScale"),
    field<Material, &Material::occlusionStrength>(material, "occlusionStrength", "occlusionStrength", &unit),

    bothAxes(field<Mapping, &Mapping::wrapU>(texture, "wrap", "wrap", nullptr, wraps)),
    field<Mapping, &Mapping::wrapU>(texture, "wrapU", "wrapU", nullptr, wraps),
    field<Mapping, &Mapping::wrapV>(texture, "wrapV", "wrapV", nullptr, wraps),
    field<Mapping, &Mapping::filter>(texture, "filter", "filter", nullptr, "linear nearest"),
    field<Mapping, &Mapping::mipmaps>(texture, "mipmaps", "mipmaps"),
    spreading(field<Mapping, &Mapping::tiling>(texture, "tiling", "tiling"), pair),
    field<Mapping, &Mapping::offset>(texture, "offset", "offset"),
    field<Mapping, &Mapping::rotation>(texture, "rotation", "rotation"),
    field<Mapping, &Mapping::tilesFirst>(texture, "tilesFirst", "tilesFirst"),
    field<Mapping, &Mapping::uvSet>(texture, "uvSet", "uvSet", &unit),
};
// clang-format on

} // namespace

std::span<const Property> allProperties() { return table; }

} // namespace fwgl
