// The accessors of the properties that are not plain fields, and the generated table of all properties.
#include "scene/assets/maps.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/annotation_fields.hpp"
#include "scene/properties/property_fields.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/joints.hpp"

namespace fwgl {

template <>
struct fields::Access<Outline> {
    static Outline read(World& world, Slot node) {
        const Outline* outline = world.outlines.find(node);
        return outline ? *outline : Outline();
    }
    static constexpr auto write = setOutline;
};

namespace {

using namespace fields;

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
    if (world.kindOf(node) == Kind::arrow && world.shapeBuilder) world.shapeBuilder->recolor(node);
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

template <auto Member>
Value getStyle(World& world, Slot node) {
    return FieldOf<NodeStyle, Member>::toValue(styleOf(world, node).*Member);
}
template <auto Member, bool IsInherited>
Status putStyle(World& world, Slot node, const Value& value) {
    const auto wanted = FieldOf<NodeStyle, Member>::fromValue(value);
    if (wanted == styleOf(world, node).*Member) return {};
    FWGL_LET(style, editStyle(world, node, IsInherited));
    style->*Member = wanted;
    return {};
}

template <Status (*Set)(World&, Slot, std::string_view)>
Status putText(World& world, Slot node, const Value& value) {
    return Set(world, node, value.text);
}

Value getLayers(World& world, Slot node) { return {.text = world.layerLists.namesOf(styleOf(world, node).layers)}; }
Value getDashes(World& world, Slot node) { return {.text = world.drawStyle(node).dashText}; }
Status putJoined(World& world, Slot node, const Value& value) { return setJoined(world, node, value.numbers.x != 0); }

Value getUniforms(World& world, Slot slot) { return {.text = world.assets.materials[slot].uniforms.text()}; }
Status putUniforms(World& world, Slot slot, const Value& value) {
    FWGL_LET(uniforms, Uniforms::read(value.text));
    world.assets.materials[slot].uniforms = std::move(uniforms);
    return {};
}

Status putShadingModel(World& world, Slot slot, const Value& value) {
    world.assets.materials[slot].isModelChosen = true;
    return setField<MaterialProperties, &MaterialProperties::model>(world, slot, value);
}

template <auto Member>
Status putPbrField(World& world, Slot slot, const Value& value) {
    if (value.present) implyPbr(world, slot);
    return setField<MaterialProperties, Member>(world, slot, value);
}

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
    TextureSettings settings = Access<SamplerState>::read(world, slot);
    settings.wrapU = settings.wrapV = Field<Wrap>::fromValue(value);
    return Access<SamplerState>::write(world, slot, settings);
}

template <size_t Index>
Value getPointList(World& world, Slot node) {
    return {.text = world.procedural(node).pointList(Index)};
}
template <size_t Index>
Status putPointList(World& world, Slot node, const Value& value) {
    return setPointList(world, node, Index, value.text);
}

Value getFrustumCamera(World& world, Slot node) {
    if (world.shapeBuilder) world.shapeBuilder->nameCamera(node);
    return {.text = world.procedural(node).cameraName};
}
Status putFrustumCamera(World& world, Slot node, const Value& value) {
    world.procedural(node).cameraName = value.text;
    world.procedural(node).camera = {};
    return {};
}

// The schema's `accessors` name these.
constexpr Accessors position{getAuthored<&AuthoredTransform::position>, setTriple<setPosition>};
constexpr Accessors rotation{getAuthored<&AuthoredTransform::angles>, setTriple<setAngles>};
constexpr Accessors scaling{getAuthored<&AuthoredTransform::scale>, setTriple<setScale>};
constexpr Accessors visible{getVisible, putVisible};
constexpr Accessors outline = field<Outline, &Outline::color>;
constexpr Accessors outlineWidth = field<Outline, &Outline::width>;
constexpr Accessors shapeColor{getColor, putColor};
constexpr Accessors castsShadow{getShadowFlag<true>, putShadowFlag<true>};
constexpr Accessors receivesShadow{getShadowFlag<false>, putShadowFlag<false>};
constexpr Accessors opacity{getStyle<&NodeStyle::opacity>, putStyle<&NodeStyle::opacity, true>};
constexpr Accessors onTop{getStyle<&NodeStyle::onTop>, putStyle<&NodeStyle::onTop, true>};
constexpr Accessors tint{getStyle<&NodeStyle::tint>, putStyle<&NodeStyle::tint, false>};
constexpr Accessors layers{getLayers, putText<setLayers>};
constexpr Accessors clipPlanes{getStyle<&NodeStyle::clipText>, putText<setClipPlanes>};
constexpr Accessors joined{getField<DrawProperties, &DrawProperties::joined>, putJoined};
constexpr Accessors dash{getDashes, putText<setDashes>};
constexpr Accessors jointAngles{getJointAngles, setTriple<setJointAngles>};
constexpr Accessors target = field<Aim, &Aim::target>;
constexpr Accessors upVector = field<Aim, &Aim::up>;
constexpr Accessors lightType{getField<LightProperties, &LightProperties::type>, putLightType};
constexpr Accessors shadingModel{getField<MaterialProperties, &MaterialProperties::model>, putShadingModel};
template <auto Member>
constexpr Accessors pbrField{getField<MaterialProperties, Member>, putPbrField<Member>};
constexpr Accessors uniforms{getUniforms, putUniforms};
constexpr Accessors firstPointList{getPointList<0>, putPointList<0>};
constexpr Accessors secondPointList{getPointList<1>, putPointList<1>};
constexpr Accessors frustumCamera{getFrustumCamera, putFrustumCamera};
constexpr Accessors bothWraps{getField<SamplerState, &SamplerState::wrapU>, putWrap};

#include "generated/property_table.inc"

} // namespace

std::span<const Property> allProperties() { return table; }

} // namespace fwgl
