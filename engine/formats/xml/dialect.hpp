// The names of FWGL's own dialect that are not in the table of properties. The reader, the writer and the schema
// all follow these. docs/scene-files.md describes the dialect.
#pragma once

#include "scene/properties/properties.hpp"

namespace fwgl::dialect {

/// The newest version. A file without a version is version 1, for ever.
constexpr int version = 1;

/// The elements allowed in a scene or a node. <include> is another name for <model>.
constexpr std::string_view elementNames =
    "group model include joint camera light cube plane sphere cylinder cone torus capsule mesh lines points sprite label wave material texture";
constexpr std::string_view dofAttributes = "pivot axis min max rest";
/// The flags of a <texture> for the first two bits of `reading`.
constexpr std::string_view imageFlagNames = "ignoreAlpha ignoreOrientation";
/// As a scene's `camera`: none of its cameras draws until it is chosen.
constexpr std::string_view noCamera = "none";
/// An <override> takes these as well as the properties of its part.
constexpr std::string_view overrideAttributes = "part removed without index movedTo id rigId matrix material texture";

/// The attributes of the elements that hold an inline model's skins, morph targets and clips.
constexpr std::string_view skinAttributes = "name joints inverseBinds";
constexpr std::string_view morphTargetAttributes = "name weight";
constexpr std::string_view modelClipAttributes = "name duration";
constexpr std::string_view channelAttributes = "node property interpolation times values";
/// In the order of AnimatedProperty. Any other property is a `named` one.
constexpr std::string_view channelProperties = "position quaternion scale weights";
/// In the order of Interpolation.
constexpr std::string_view channelInterpolations = "linear step cubic";
/// Replaces the rigId of a deleted node.
constexpr std::string_view noNode = "-";

std::optional<Kind> kindOf(std::string_view elementName);
/// Whether it is a <modelClip>, or the <skin> or a <morphTarget> of a mesh.
bool isRigElement(std::string_view elementName, Kind parent);

/// `kindOf` with a cache of the last name, since a file repeats names in runs. The names must outlive it.
class KindCache {
public:
    std::optional<Kind> of(std::string_view name) {
        if (name != name_) kind_ = kindOf(name_ = name);
        return kind_;
    }

private:
    std::string_view name_;
    std::optional<Kind> kind_;
};

/// The attributes that are neither properties nor texture maps.
std::string_view otherAttributes(Kind kind);
/// The vertex attributes and indices of a mesh. The first six are those of MeshArrays, and the rest come only from
/// models.
enum class List : uint8_t {
    positions,
    indices,
    normals,
    uvs,
    colors,
    secondUvs,
    tangents,
    joints,
    weights,
    morphPositions,
    morphNormals,
};
/// The attributes that give a kind's geometry, in the order of List.
std::string_view geometryAttributes(Kind kind);

/// These parse an attribute's text, and apply it.
Status readProperty(World& world, Slot slot, const Property& property, std::string_view text);
Status readMatrix(World& world, Slot node, std::string_view text);
Result<bool> readFlag(std::string_view text);

} // namespace fwgl::dialect
