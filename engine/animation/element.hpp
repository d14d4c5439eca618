// Parses a ComponentDeclaration into a tree of elements. Files and code share this reader, and so its names, ranges and
// messages.
#pragma once

#include <optional>
#include <vector>

#include "core/warnings.hpp"
#include "scene/properties/properties.hpp"

namespace fwgl::animation {

struct NameValue {
    std::string_view name;
    std::string_view value;
};

/// Holds views into the text that it was parsed from.
class Element {
public:
    std::string_view name;
    int line = 0; ///< 0 for an element created in code.
    /// Set when loading or cloning, where a reference to a missing node is only a warning.
    bool isStored = false;
    std::string_view words; ///< The element's text, children included.
    std::vector<NameValue> attributes;
    std::vector<Element> children;

    static Result<Element> parse(std::string_view words, bool isStored = false);

    /// Names match in any letter case.
    [[nodiscard]] bool is(std::string_view other) const { return equalsIgnoringCase(name, other); }
    [[nodiscard]] const Element* child(std::string_view wanted) const;
    [[nodiscard]] bool has(std::string_view attribute) const { return find(attribute) != nullptr; }
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view text(std::string_view attribute) const;

    /// These leave `value` alone if the attribute is missing.
    Status read(std::string_view attribute, double& value, const Range& range = {}) const;
    Status read(std::string_view attribute, bool& value) const;
    Status read(std::string_view attribute, const char* choices, uint8_t& value) const;
    /// Fails unless it has each of these space-separated attributes.
    Status require(std::string_view names) const;

    /// A name that the grammar does not allow is a warning in a file, and an error in code.
    Status checkNames(Warnings& warnings) const;
    /// Prefixes an error with this element's name and line.
    Status withLocation(Status status) const;

private:
    [[nodiscard]] const NameValue* find(std::string_view attribute) const;
    Status read(std::string_view attribute, Property format, double& value) const;
};

constexpr Range nonNegative{0};
constexpr Range unitRange{0, 1};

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
