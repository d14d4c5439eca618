// Reads the attributes of animation's components, as engine/schema/animation.ts describes them.
#pragma once

#include <optional>

#include "core/warnings.hpp"
#include "scene/properties/properties.hpp"

namespace fwgl::animation {

using component::Element;

/// A number, a flag or a choice.
struct AttributeFormat {
    std::string_view name;
    ValueType type;
    Range range;
    const char* choices;
    std::optional<double> defaultValue;
};

/// The names that one element allows and requires. Its lists are space-separated.
struct Grammar {
    std::string_view name;
    std::string_view attributes;
    std::string_view required;
    std::string_view children;
};

/// A format for each attribute, such as `schema::play::weight`, and the `grammars`.
namespace schema {
#include "generated/animation_formats.inc"
} // namespace schema

/// A name that the schema does not allow is a warning in a file, and an error in code. A missing attribute that it
/// requires is an error.
Status checkElement(const Element& element, Warnings& warnings);
/// Fails unless it has each of these space-separated attributes.
Status requireAttributes(const Element& element, std::string_view names);

/// These leave `value` alone if the attribute is missing and has no default.
Status readAttribute(const Element& element, const AttributeFormat& format, double& value);
template <class T>
Status readAttribute(const Element& element, const AttributeFormat& format, T& value) {
    auto number = static_cast<double>(value);
    FWGL_TRY(readAttribute(element, format, number));
    value = static_cast<T>(number);
    return {};
}

struct NameValue {
    std::string_view name;
    std::string_view value;
};

/// The items between semicolons, trimmed.
Result<Buffer<std::string_view>> splitList(std::string_view text);
/// From `name: value; name: value`. A name may stand alone.
Result<Buffer<NameValue>> splitPairs(std::string_view text);

/// Collects the valid names, to list in an "unknown name" error.
class NameList {
public:
    void add(std::string_view name);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Status notFound(std::string_view what, std::string_view name) const;

private:
    std::string text_;
    size_t count_ = 0;
};

} // namespace fwgl::animation
