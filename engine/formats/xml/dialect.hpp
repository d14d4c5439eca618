// FWGL's own dialect, apart from properties, for the reader and the writer. docs/scene-files.md describes it. The lists
// of names, such as `dofAttributes`, are generated from engine/schema.
#pragma once

#include "generated/dialect.hpp"
#include "scene/properties/properties.hpp"

namespace fwgl::dialect {

/// The newest version. A file without a version is version 1, for ever.
constexpr int version = 1;

/// As a scene's `camera`: none of its cameras draws until it is chosen.
constexpr std::string_view noCamera = "none";
/// In the order of AnimatedProperty. Any other property is a `named` one.
constexpr std::string_view channelProperties = "position quaternion scale weights";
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
inline std::string_view otherAttributes(Kind kind) { return structureAttributes[static_cast<size_t>(kind)]; }
bool isGroupAttribute(std::string_view attribute);
/// The attributes that give a kind's geometry, in the order of List.
std::string_view geometryAttributes(Kind kind);

/// These parse an attribute's text, and apply it.
Status readProperty(World& world, Slot slot, const Property& property, std::string_view text);
Status readMatrix(World& world, Slot node, std::string_view text);
Result<bool> readFlag(std::string_view text);

/// The attribute of a <model> or an <override> that lists the components and clips that a node inherits from the
/// model's file, and that the scene removes: `body`, or `hinge#2` for the second of several.
constexpr std::string_view withoutAttribute = "without";
/// Whether that list has the component, which is the `rank`th of its element in its model's file, from 1.
inline bool isListed(std::string_view list, const Component& component, int rank) {
    return indexOfWord(list, concat({component.name(), "#", rank})) >= 0 ||
           (rank == 1 && indexOfWord(list, component.name()) >= 0);
}

} // namespace fwgl::dialect
