// The properties of every kind, in a table that is generated from engine/schema. The XML reader and TypeScript both set
// them through it, so a name, a range and an error message are the same in a file and in code.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

enum class ValueType : uint8_t { number, integer, pair, triple, color, boolean, choice, text };

/// Booleans and choices are numbers too: 0 or 1, and an index into the list of choices.
struct Value {
    dvec4 numbers{0};
    bool present = true;
    std::string_view text; ///< For ValueType::text. Valid until its owner changes.
};

struct Range {
    double min = -largestNumber;
    double max = largestNumber;
    bool excludesEnds = false;
};

struct Property {
    uint32_t kinds;             ///< A bit for each Kind that has it.
    std::string_view name;      ///< In code.
    std::string_view attribute; ///< In scene files.
    ValueType type;
    bool optional;
    /// `slot` is a node's, a material's or a texture's, by the kind. `set` expects a checked value.
    Value (*get)(World& world, Slot slot);
    Status (*set)(World& world, Slot slot, const Value& value);
    const Range* range = nullptr;
    const char* choices = nullptr; ///< Space-separated, in the order of the enum.
    bool broadcasts = false;       ///< One number stands for all of a pair or triple.
    bool padsWithZeros = false;    ///< Trailing zeros may be omitted.

    [[nodiscard]] bool belongsTo(Kind kind) const { return ((kinds >> static_cast<uint32_t>(kind)) & 1U) != 0; }
    [[nodiscard]] int width() const;
};

std::span<const Property> allProperties();

/// By either of its names, in any letter case. Null if the kind has no such property.
const Property* findProperty(Kind kind, std::string_view name);

Status checkValue(const Property& property, const Value& value);
/// Checks the value first.
Status setProperty(World& world, Slot slot, const Property& property, const Value& value);

/// A value as a scene file writes it. `none` unsets an optional property.
Result<Value> parseValue(const Property& property, std::string_view text);

} // namespace fwgl
