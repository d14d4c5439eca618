// The elements of a Declaration. One reader serves files and code, so a name, a range and a message are the same in
// both.
#pragma once

#include <optional>
#include <vector>

#include "core/warnings.hpp"
#include "scene/properties.hpp"

namespace fwgl::animation {

struct Named {
    std::string_view name;
    std::string_view value;
};

/// It points into the words that it was made of.
class Clause {
public:
    std::string_view name;
    int line = 0; ///< 0 for one that was made in code.
    /// It is being read back or cloned, so a node that it names may have gone, which is then only a warning.
    bool isStored = false;
    std::string_view words; ///< Its own, with its children's.
    std::vector<Named> attributes;
    std::vector<Clause> children;

    static Result<Clause> parse(std::string_view words, bool isStored = false);

    /// Names match in any letter case.
    [[nodiscard]] bool is(std::string_view other) const { return equalsIgnoringCase(name, other); }
    [[nodiscard]] const Clause* child(std::string_view wanted) const;
    [[nodiscard]] bool has(std::string_view attribute) const { return find(attribute) != nullptr; }
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view text(std::string_view attribute) const;

    /// These leave `value` alone if the attribute is missing.
    Status read(std::string_view attribute, double& value, const Range& range = {}) const;
    Status read(std::string_view attribute, bool& value) const;
    Status read(std::string_view attribute, const char* choices, uint8_t& value) const;
    /// Fails unless it has each of these space-separated attributes.
    Status require(std::string_view names) const;

    /// A name that is not in its Grammar is a warning in a file, and an error in code.
    Status check(Warnings& warnings) const;
    /// Says where a failure is.
    Status at(Status status) const;

private:
    [[nodiscard]] const Named* find(std::string_view attribute) const;
    Status read(std::string_view attribute, Property format, double& value) const;
};

constexpr Range notNegative{0};
constexpr Range unitRange{0, 1};

/// The items between semicolons, trimmed.
Result<Buffer<std::string_view>> itemsOf(std::string_view text);
/// From `name: value; name: value`. A name may stand alone.
Result<Buffer<Named>> pairsOf(std::string_view text);

/// Gathers the names that exist, for the message about one that does not.
class NameList {
public:
    void add(std::string_view name);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Status lacks(std::string_view what, std::string_view name) const;

private:
    std::string text_;
    size_t count_ = 0;
};

} // namespace fwgl::animation
