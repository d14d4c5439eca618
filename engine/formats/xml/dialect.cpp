#include "formats/xml/dialect.hpp"

#include "core/numbers.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::dialect {

std::optional<Kind> kindOf(std::string_view elementName) {
    const int index = indexOfWord(kindNames, elementName);
    if (index >= 0 && static_cast<Kind>(index) != Kind::scene) return static_cast<Kind>(index);
    for (const auto& [synonym, kind] : kindSynonyms) {
        if (equalsIgnoringCase(elementName, synonym)) return kind;
    }
    return isNodeComponent(elementName) ? std::optional(Kind::group) : std::nullopt;
}

bool isRigElement(std::string_view elementName, Kind parent) {
    return indexOfWord(hasCustomVertices(parent) ? "modelClip skin morphTarget" : "modelClip", elementName) >= 0;
}

bool isGroupAttribute(std::string_view attribute) {
    return findProperty(Kind::group, attribute) != nullptr || indexOfWord(otherAttributes(Kind::group), attribute) >= 0;
}

std::string_view geometryAttributes(Kind kind) {
    if (kind == Kind::cube) return "vertices";
    return hasCustomVertices(kind) ? listNames : "";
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
