#include "core/limits.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/property_fields.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/joints.hpp"

namespace fwgl {
namespace {

using namespace fields;

constexpr Property broadcasting(Property property, ValueType type) {
    property.type = type;
    property.broadcasts = true;
    return property;
}

// Properties that need their own accessors.

template <dvec3 AuthoredTransform::* Member>
Value getAuthored(World& world, Slot node) {
    if (Member == &AuthoredTransform::angles) anglesOf(world.graph, node);
    return {dvec4(world.graph.authored[node].*Member, 0)};
}

template <Status (*Set)(World&, Slot, const dvec3&)>
Status setTriple(World& world, Slot node, const Value& value) {
    return Set(world, node, dvec3(value.numbers));
}

Value getJointAngles(World& world, Slot node) { return {dvec4(world.joint(node).angles, 0)}; }

Value getVisible(World& world, Slot node) { return Field<bool>::toValue(world.graph.nodes[node].visible); }
Status putVisible(World& world, Slot node, const Value& value) { return setVisible(world, node, value.numbers.x != 0); }

Value getColor(World& world, Slot node) { return {world.graph.shapes[node].color}; }
Status putColor(World& world, Slot node, const Value& value) {
    world.graph.shapes[node].color = value.numbers;
    markInstanceDirty(world, node);
    return {};
}

template <bool Casts>
Value getShadowFlag(World& world, Slot node) {
    return Field<bool>::toValue(Casts ? world.graph.nodes[node].castsShadow : world.graph.nodes[node].receivesShadow);
}
template <bool Casts>
Status putShadowFlag(World& world, Slot node, const Value& value) {
    if (Casts) world.graph.nodes[node].castsShadow = value.numbers.x != 0;
    else world.graph.nodes[node].receivesShadow = value.numbers.x != 0;
    markInstanceDirty(world, node);
    return {};
}

Value getUniforms(World& world, Slot slot) { return {.text = world.assets.materials[slot].uniforms.text()}; }
Status putUniforms(World& world, Slot slot, const Value& value) {
    FWGL_LET(uniforms, Uniforms::read(value.text));
    world.assets.materials[slot].uniforms = std::move(uniforms);
    return {};
}

Value getLightType(World& world, Slot node) { return Field<LightType>::toValue(world.light(node).type); }
/// A light that becomes directional or a spot aims at the origin, unless it has a target or a rotation.
Status putLightType(World& world, Slot node, const Value& value) {
    Light& light = world.light(node);
    light.type = Field<LightType>::fromValue(value);
    const bool isAimed = light.type == LightType::directional || light.type == LightType::spot;
    if (isAimed && !light.target && anglesOf(world.graph, node) == dvec3(0)) {
        setAim(world, node, {dvec3(0), light.up});
    }
    return {};
}

Status putWrap(World& world, Slot slot, const Value& value) {
    TextureSettings settings = Access<TextureSettings>::read(world, slot);
    settings.wrapU = settings.wrapV = Field<Wrap>::fromValue(value);
    return Access<TextureSettings>::write(world, slot, settings);
}

constexpr Property bothAxes(Property wrap) {
    wrap.set = putWrap;
    return wrap;
}

constexpr uint32_t of(Kind kind) { return 1U << static_cast<uint32_t>(kind); }
constexpr uint32_t nodes = (of(Kind::material) - 1) & ~of(Kind::scene);
constexpr uint32_t shapes = nodes & ~(of(Kind::cube) - 1);
constexpr uint32_t billboards = of(Kind::sprite) | of(Kind::label);
constexpr uint32_t scene = of(Kind::scene);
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
constexpr Range shadowMapSide{256, 4096};
constexpr Range shadowBlur{0, 4};
constexpr Range renderTargetSide{1, 4096};
constexpr Range pixelWidth{0, 1024};
constexpr Range bandCount{1, 255};
constexpr const char* blends = "normal multiply add";
constexpr const char* wraps = "repeat clamp mirror";

using enum ValueType;

// Archives store a choice by its position, so new choices go at the end.
// clang-format off
constexpr std::array table = {
    Property{nodes, "position", "position", triple, false, getAuthored<&AuthoredTransform::position>, setTriple<setPosition>},
    Property{nodes, "rotation", "rotation", triple, false, getAuthored<&AuthoredTransform::angles>, setTriple<setAngles>},
    broadcasting({nodes, "scaling", "scale", triple, false, getAuthored<&AuthoredTransform::scale>, setTriple<setScale>}, triple),
    Property{nodes, "visible", "visible", boolean, false, getVisible, putVisible},
    Property{shapes, "color", "color", color, false, getColor, putColor, &unit},
    Property{shapes, "castsShadow", "castsShadow", boolean, false, getShadowFlag<true>, putShadowFlag<true>},
    Property{shapes, "receivesShadow", "receivesShadow", boolean, false, getShadowFlag<false>, putShadowFlag<false>},
    Property{of(Kind::joint), "angles", "angles", triple, false, getJointAngles, setTriple<setJointAngles>, nullptr, nullptr, false, true},

    field<EnvironmentSettings, &EnvironmentSettings::background>(scene, "background", "background", &unit),
    field<EnvironmentSettings, &EnvironmentSettings::exposure>(scene, "exposure", "exposure", &notNegative),
    field<EnvironmentSettings, &EnvironmentSettings::toneMapping>(scene, "toneMapping", "toneMapping", nullptr, "none neutral filmic reinhard"),
    field<EnvironmentSettings, &EnvironmentSettings::fog>(scene, "fog", "fog", nullptr, "none linear exponential"),
    field<EnvironmentSettings, &EnvironmentSettings::fogColor>(scene, "fogColor", "fogColor", &unit),
    field<EnvironmentSettings, &EnvironmentSettings::fogNear>(scene, "fogNear", "fogNear", &notNegative),
    field<EnvironmentSettings, &EnvironmentSettings::fogFar>(scene, "fogFar", "fogFar", &notNegative),
    field<EnvironmentSettings, &EnvironmentSettings::fogDensity>(scene, "fogDensity", "fogDensity", &notNegative),
    field<EnvironmentSettings, &EnvironmentSettings::environmentIntensity>(scene, "environmentIntensity", "environmentIntensity", &notNegative),
    field<EnvironmentSettings, &EnvironmentSettings::environmentRotation>(scene, "environmentRotation", "environmentRotation"),
    field<EnvironmentSettings, &EnvironmentSettings::antialias>(scene, "antialias", "antialias"),
    field<EnvironmentSettings, &EnvironmentSettings::shadowResolution>(scene, "shadowResolution", "shadowResolution", &shadowMapSide),

    field<DrawStyle, &DrawStyle::lineWidth>(of(Kind::lines), "width", "width", &pixelWidth),
    field<DrawStyle, &DrawStyle::dotSize>(of(Kind::points), "size", "size", &pixelWidth),
    broadcasting(field<DrawStyle, &DrawStyle::spriteSize>(of(Kind::sprite), "size", "size", &notNegative), pair),
    field<DrawStyle, &DrawStyle::text>(of(Kind::label), "text", "text"),
    field<DrawStyle, &DrawStyle::font>(of(Kind::label), "font", "font"),
    field<DrawStyle, &DrawStyle::lineHeight>(of(Kind::label), "size", "size", &notNegative),
    field<DrawStyle, &DrawStyle::anchor>(billboards, "anchor", "anchor"),
    field<DrawStyle, &DrawStyle::inPixels>(billboards, "inPixels", "inPixels"),

    broadcasting(field<Dimensions, &Dimensions::size>(of(Kind::cube), "size", "size", &notNegative), triple),
    broadcasting(field<Dimensions, &Dimensions::size>(of(Kind::plane), "size", "size", &notNegative), pair),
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
    field<Camera, &Camera::fit>(camera, "fit", "fit", nullptr, "stretch contain"),

    Property{light, "type", "type", choice, false, getLightType, putLightType, nullptr, "point directional spot hemisphere"},
    field<Light, &Light::ambient>(light, "ambientColor", "ambient", &notNegative),
    field<Light, &Light::diffuse>(light, "diffuseColor", "diffuse", &notNegative),
    field<Light, &Light::specular>(light, "specularColor", "specular", &notNegative),
    field<Light, &Light::range>(light, "range", "range", &positive),
    field<Light, &Light::falloff>(light, "falloff", "falloff", nullptr, "smooth gltf"),
    field<Light, &Light::attenuation>(light, "attenuation", "attenuation", &notNegative),
    field<Light, &Light::angle>(light, "angle", "angle", &coneAngle),
    field<Light, &Light::softness>(light, "softness", "softness", &unit),
    field<Light, &Light::intensity>(light, "intensity", "intensity", &notNegative),
    field<Light, &Light::ground>(light, "groundColor", "ground", &notNegative),
    field<Light, &Light::shadows>(light, "shadows", "shadows"),
    field<Light, &Light::shadowSoftness>(light, "shadowSoftness", "shadowSoftness", &shadowBlur),

    field<Material, &Material::model>(material, "model", "model", nullptr, "phong unlit pbr blinn gouraud flat toon"),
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
    field<Material, &Material::toonSteps>(material, "toonSteps", "toonSteps", &bandCount),
    field<Material, &Material::wireframe>(material, "wireframe", "wireframe"),
    field<Material, &Material::wireframeWidth>(material, "wireframeWidth", "wireframeWidth", &pixelWidth),
    field<Material, &Material::layer1Blend>(material, "layer1Blend", "layer1Blend", nullptr, blends),
    field<Material, &Material::layer1Opacity>(material, "layer1Opacity", "layer1Opacity", &unit),
    field<Material, &Material::layer2Blend>(material, "layer2Blend", "layer2Blend", nullptr, blends),
    field<Material, &Material::layer2Opacity>(material, "layer2Opacity", "layer2Opacity", &unit),
    Property{material, "uniforms", "uniforms", text, false, getUniforms, putUniforms},

    bothAxes(field<TextureSettings, &TextureSettings::wrapU>(texture, "wrap", "wrap", nullptr, wraps)),
    field<TextureSettings, &TextureSettings::wrapU>(texture, "wrapU", "wrapU", nullptr, wraps),
    field<TextureSettings, &TextureSettings::wrapV>(texture, "wrapV", "wrapV", nullptr, wraps),
    field<TextureSettings, &TextureSettings::filter>(texture, "filter", "filter", nullptr, "linear nearest"),
    field<TextureSettings, &TextureSettings::mipmaps>(texture, "mipmaps", "mipmaps"),
    broadcasting(field<TextureSettings, &TextureSettings::tiling>(texture, "tiling", "tiling"), pair),
    field<TextureSettings, &TextureSettings::offset>(texture, "offset", "offset"),
    field<TextureSettings, &TextureSettings::rotation>(texture, "rotation", "rotation"),
    field<TextureSettings, &TextureSettings::tilesFirst>(texture, "tilesFirst", "tilesFirst"),
    field<TextureSettings, &TextureSettings::uvSet>(texture, "uvSet", "uvSet", &unit),
    broadcasting(field<TextureSettings, &TextureSettings::resolution>(texture, "resolution", "resolution", &renderTargetSide), pair),
};
// clang-format on

} // namespace

std::span<const Property> allProperties() { return table; }

} // namespace fwgl
