#include "core/decimals.hpp"
#include "core/numbers.hpp"
#include "formats/document/mesh_origin.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/assets/maps.hpp"
#include "scene/properties/scratch_object.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

using markup::Element;

std::string formatColor(const Color& color) {
    const std::span channels(&color.r, color.a == 1 ? 3U : 4U);
    std::string hex = "#";
    for (const double channel : channels) {
        const uint8_t byte = toColorByte(channel);
        if (byte / 255.0 != channel) return formatNumbers(channels);
        hex += toHex(byte);
    }
    return hex;
}

std::string formatValue(const Property& property, const Value& value) {
    if (!value.present) return "none";
    if (property.type == ValueType::text) return std::string(value.text);
    if (property.type == ValueType::color) return formatColor(value.numbers);
    if (property.type == ValueType::boolean || property.type == ValueType::choice)
        return std::string(
            wordAt(property.choices ? property.choices : "false true", static_cast<size_t>(value.numbers.x)));
    const std::span numbers(&value.numbers.x, static_cast<size_t>(property.width()));
    const bool isOne = property.broadcasts && std::ranges::count(numbers, numbers[0]) == property.width();
    return formatNumbers(isOne ? numbers.first(1) : numbers);
}

/// The rotation is stored as floats, so it is rounded to their precision.
std::string formatMatrix(dmat4 matrix) {
    for (int i = 0; i < 9; ++i) {
        double& number = matrix[i / 3][i % 3];
        const bool isNoise = std::abs(number) < glm::length(matrix[i / 3]) * 2e-7;
        number = isNoise ? 0 : parseNumber(writeDecimal(number, 7)).value_or(0);
    }
    return formatNumbers({&matrix[0].x, 16});
}

/// Reads the element into a temporary object, and updates the attributes whose values differ from the real one's.
class PropertyWriter {
public:
    PropertyWriter(World& world, markup::Markup& file, Element& element, Kind kind, Slot slot, Slot start,
                   const MeshOrigins& origins)
        : world_(&world), file_(&file), element_(&element), kind_(kind), slot_(slot), start_(start), origins_(origins) {
    }

    Status write() {
        FWGL_TRY(replay());
        if (isNode(kind_)) FWGL_TRY(updateShear());
        FWGL_LET(hasChanged, updateProperties(false));
        // A recentred mesh's position depends on its rotation and scale, which have only now been written.
        if (hasChanged && origins_.own != dvec3(0)) return updateProperties(false).status();
        // In these kinds one attribute can override another. An overridden attribute is moved to the end, where it
        // wins.
        const bool hasOverrides = kind_ == Kind::camera || kind_ == Kind::light || !isNode(kind_);
        if (!hasChanged || !hasOverrides) return {};
        FWGL_TRY(replay());
        return updateProperties(true).status();
    }

private:
    Status replay() {
        FWGL_TRY(read_.make(*world_, kind_, start_));
        if (start_) FWGL_TRY(moveOrigin(*world_, read_.slot(), -origins_.own));
        const auto matrix = isNode(kind_) && kind_ != Kind::scene ? element_->value("matrix") : std::nullopt;
        if (matrix) FWGL_TRY(dialect::readMatrix(*world_, read_.slot(), *matrix));
        for (const markup::Attribute& attribute : element_->attributes) {
            if (const Property* property = findProperty(kind_, attribute.name()))
                FWGL_TRY(dialect::readProperty(*world_, read_.slot(), *property, attribute.value()));
        }
        if (kind_ == Kind::material && setsPbrMap()) implyPbr(*world_, read_.slot());
        return {};
    }

    /// Whether a material's element will name a map that implies `pbr`. Maps are written later.
    [[nodiscard]] bool setsPbrMap() const {
        const std::span maps = mapsOf(*world_, kind_, slot_);
        const std::span inherited = mapsOf(*world_, kind_, read_.slot());
        for (size_t i = 0; i < maps.size(); ++i) {
            if (maps[i] && maps[i] != inherited[i] && isPbrMap(kind_, i)) return true;
        }
        return false;
    }

    /// Only `matrix` can express shear, and it then holds the whole transform.
    Status updateShear() {
        const Graph& graph = world_->graph;
        const dmat3* wanted = graph.shearOf(slot_);
        const dmat3* read = graph.shearOf(read_.slot());
        if (wanted && read ? *wanted == *read : wanted == read) return {};
        element_->remove("matrix");
        isInMatrix_ = wanted != nullptr || (start_ != 0 && graph.shearOf(start_) != nullptr);
        if (isInMatrix_) {
            for (const char* name : {"position", "rotation", "scale", "scaling"}) element_->remove(name);
            file_->set(*element_, "matrix", formatMatrix(localMatrixWithoutDofs(graph, slot_)));
        }
        return replay();
    }

    [[nodiscard]] bool isAimed(Slot node) const {
        return isNode(kind_) && world_->graph.transforms[node].has(Transform::isAimed);
    }

    /// A node that is at its look-at target keeps its previous orientation, which only a rotation can express.
    [[nodiscard]] bool isAtTarget() const {
        return isAimed(slot_) && world_->aim(slot_).target == world_->graph.authored[slot_].position;
    }

    [[nodiscard]] bool isShifted(const Property& property) const {
        return (origins_.own != dvec3(0) || origins_.parent != dvec3(0)) &&
               indexOfWord("position target", property.attribute) >= 0;
    }

    /// The property's value as the file has to give it.
    Value valueOf(const Property& property) {
        Value value = property.get(*world_, slot_);
        if (!value.present || !isShifted(property)) return value;
        const dvec3 own = transformDirection(localMatrix(world_->graph, read_.slot()), origins_.own);
        const dvec3 exact = dvec3(value.numbers) + origins_.parent - own;
        // Adding and subtracting an origin leaves noise past its twelfth digit.
        double steps = 1;
        while (steps * (glm::length(origins_.own) + glm::length(origins_.parent)) < 1e12) steps *= 10;
        const Value read = property.get(*world_, read_.slot());
        if (read.present && glm::distance(exact, dvec3(read.numbers)) * steps < 1) return read;
        value.numbers = dvec4(glm::floor((exact * steps) + 0.5) / steps, 0);
        return value;
    }

    bool differs(const Property& property, const Value& wanted) {
        const std::string_view name = property.attribute;
        if (name == "rotation" && !isAtTarget() && (isAimed(slot_) || isAimed(read_.slot()))) return !isAimed(slot_);
        if (isInMatrix_ && !isShifted(property) && indexOfWord("position rotation scale", name) >= 0) return false;
        if (name == "wrap" && world_->assets.textures[slot_].wrapU != world_->assets.textures[slot_].wrapV)
            return false;
        return !isSame(property, wanted, property.get(*world_, read_.slot()));
    }

    Result<bool> updateProperties(bool atEnd) {
        bool hasChanged = false;
        for (const Property& property : allProperties()) {
            if (!property.belongsTo(kind_)) continue;
            const Value wanted = valueOf(property);
            if (!differs(property, wanted)) continue;
            hasChanged = true;
            writeValue(property, wanted, atEnd);
            FWGL_TRY(setProperty(*world_, read_.slot(), property, wanted));
        }
        return hasChanged;
    }

    void writeValue(const Property& property, const Value& value, bool atEnd) {
        const std::string_view attribute = property.attribute;
        // `rotation` and `target` exclude each other.
        if (kind_ == Kind::camera || kind_ == Kind::light) {
            if (attribute == "rotation") element_->remove("target");
            if (attribute == "target" && !isAtTarget()) element_->remove("rotation");
        }
        const std::string_view name = element_->find(property.name) ? property.name : attribute;
        if (atEnd) element_->remove(name);
        if (!equalsIgnoringCase(name, attribute)) element_->remove(attribute);
        std::string text;
        const bool hasCommas =
            property.type != ValueType::text && element_->value(name).value_or("").find(", ") != std::string::npos;
        for (const char c : formatValue(property, value)) text += c == ' ' && hasCommas ? ", " : std::string(1, c);
        file_->set(*element_, name, text);
    }

    World* world_;
    markup::Markup* file_;
    Element* element_;
    Kind kind_;
    Slot slot_;
    Slot start_;
    MeshOrigins origins_;
    ScratchObject read_;
    bool isInMatrix_ = false;
};

} // namespace

std::string formatNumbers(std::span<const double> numbers) {
    std::string text;
    for (const double number : numbers) text += concat({text.empty() ? "" : " ", formatNumber(number)});
    return text;
}

Status writeProperties(World& world, markup::Markup& file, Element& element, Kind kind, Slot slot, Slot start,
                       const MeshOrigins& origins) {
    return PropertyWriter(world, file, element, kind, slot, start, origins).write();
}

} // namespace fwgl
