// The names of FWGL's own dialect that are not in the table of properties. The reader, the writer and the schema
// all follow these. docs/scene-files.md describes the dialect.
#pragma once

#include "scene/properties.hpp"

namespace fwgl::dialect {

/// The newest version. A file without a version is version 1, for ever.
constexpr int version = 1;

/// What may stand in a scene or a node. <include> is another name for <model>.
constexpr std::string_view elementNames =
    "group model include joint camera light cube plane sphere cylinder cone torus capsule mesh lines points sprite label wave material texture";
constexpr std::string_view dofAttributes = "pivot axis min max rest";
/// The flags of a <texture> for the first two bits of `reading`.
constexpr std::string_view readingFlags = "ignoreAlpha ignoreOrientation";
/// As a scene's `camera`: none of its cameras draws until it is chosen.
constexpr std::string_view noCamera = "none";
/// Beside the properties of its part.
constexpr std::string_view overrideAttributes = "part removed without index movedTo id rigId matrix material texture";

/// Of the elements that say what a model's file would, for a model that is written inline.
constexpr std::string_view skinAttributes = "name joints inverseBinds";
constexpr std::string_view morphTargetAttributes = "name weight";
constexpr std::string_view modelClipAttributes = "name duration";
constexpr std::string_view channelAttributes = "node property interpolation times values";
/// In the order of Animated. Any other property is a `named` one.
constexpr std::string_view channelProperties = "position quaternion scale weights";
/// In the order of Interpolation.
constexpr std::string_view channelInterpolations = "linear step cubic";
/// In place of the rigId of a node that has gone.
constexpr std::string_view noNode = "-";

std::optional<Kind> kindOf(std::string_view elementName);
/// Whether it is a <modelClip>, or the <skin> or a <morphTarget> of a mesh.
bool isOfRig(std::string_view elementName, Kind parent);

/// The same, for the many names of a file, which come in runs. They must outlast it.
class KindFinder {
public:
    std::optional<Kind> of(std::string_view name) {
        if (name != name_) kind_ = kindOf(name_ = name);
        return kind_;
    }

private:
    std::string_view name_;
    std::optional<Kind> kind_;
};

/// Those that are neither properties nor maps.
std::string_view otherAttributes(Kind kind);
/// The lists that give a mesh. The first six are those of MeshArrays, and the rest only models bring.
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

/// These set what an attribute's text says.
Status readProperty(World& world, Slot slot, const Property& property, std::string_view text);
Status readMatrix(World& world, Slot node, std::string_view text);
Result<bool> readFlag(std::string_view text);

} // namespace fwgl::dialect
