// A component's content: an XML element as a tree of names and values. One that is made in code has the same form, so
// files and code share one reader, with its names, ranges and messages.
#pragma once

#include <vector>

#include "core/error.hpp"

namespace fwgl::component {

struct Attribute {
    std::string name;
    std::string value;
};

/// Copy one with `copyOf`, which checks for memory.
struct Element {
    std::string name;
    int line = 0; ///< 0 for an element created in code.
    /// It comes from the component store, where a reference to a missing node is only a warning.
    bool isStored = false;
    std::vector<Attribute> attributes;
    std::vector<Element> children;

    /// Names match in any letter case.
    [[nodiscard]] bool is(std::string_view other) const { return equalsIgnoringCase(name, other); }
    [[nodiscard]] const Element* child(std::string_view wanted) const;
    [[nodiscard]] const Attribute* find(std::string_view attribute) const;
    [[nodiscard]] bool has(std::string_view attribute) const { return find(attribute) != nullptr; }
    /// Trimmed, and empty if there is no such attribute.
    [[nodiscard]] std::string_view text(std::string_view attribute) const;

    Status addAttribute(std::string_view attribute, std::string_view value);
    Status addChild(Element element);

    /// Prefixes an error with this element's name and line.
    Status withLocation(Status status) const;
};

/// A deep copy, marked `isStored`.
Result<Element> copyOf(const Element& element);

} // namespace fwgl::component
