#include "formats/xml/dialect.hpp"

#include "core/numbers.hpp"
#include "formats/xml/components.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::dialect {

std::optional<Kind> kindOf(std::string_view elementName) {
    const int index = indexOfWord(kindNames, elementName);
    if (index >= 0 && static_cast<Kind>(index) != Kind::scene) return static_cast<Kind>(index);
    if (equalsIgnoringCase(elementName, components::nodeName)) return Kind::group;
    return equalsIgnoringCase(elementName, "include") ? std::optional(Kind::model) : std::nullopt;
}

bool isRigElement(std::string_view elementName, Kind parent) {
    return indexOfWord(hasCustomVertices(parent) ? "modelClip skin morphTarget" : "modelClip", elementName) >= 0;
}

std::string_view otherAttributes(Kind kind) {
    switch (kind) {
    case Kind::scene: return "version camera";
    case Kind::material: return "id";
    case Kind::texture: return "id src ignoreAlpha ignoreOrientation";
    case Kind::model: return "id rigId matrix src without";
    case Kind::cube: return "id rigId matrix material texture geometry vertices";
    case Kind::mesh:
        return "id rigId matrix material texture geometry positions indices normals uvs colors secondUvs tangents joints weights morphPositions morphNormals";
    case Kind::lines:
    case Kind::points:
        return "id rigId matrix material texture geometry positions indices colors joints weights morphPositions";
    case Kind::label: return "id rigId matrix material";
    default: return hasShape(kind) ? "id rigId matrix material texture" : "id rigId matrix";
    }
}

std::string_view geometryAttributes(Kind kind) {
    if (kind == Kind::cube) return "vertices";
    if (!hasCustomVertices(kind)) return "";
    return "positions indices normals uvs colors secondUvs tangents joints weights morphPositions morphNormals";
}

Status readProperty(World& world, Slot slot, const Property& property, std::string_view text) {
    FWGL_LET(value, parseValue(property, text));
    return setProperty(world, slot, property, value);
}

Status readMatrix(World& world, Slot node, std::string_view text) {
    Buffer<double> numbers;
    FWGL_TRY(parseNumbers(text, false, numbers));
    if (numbers.size() != 16) return invalid({"It takes 16 numbers, but has ", numbers.size(), "."});
    dmat4 matrix;
    std::ranges::copy(numbers, &matrix[0].x);
    return setMatrix(world, node, matrix);
}

Result<bool> readFlag(std::string_view text) {
    FWGL_LET(value, parseValue({.name = "It", .type = ValueType::boolean}, text));
    return value.numbers.x != 0;
}

} // namespace fwgl::dialect
