// Validates a table: missing texts, duplicate keys, and placeholders that differ between languages.
#pragma once

#include "locale/string_table.hpp"

namespace fwgl::locale {

/// The CLDR plural categories. A set of them is a bit mask, with bit 0 for `zero`.
constexpr std::string_view pluralForms = "zero one two few many other";

struct Problem {
    enum class Kind : uint8_t {
        missing,
        missingForm, ///< The language needs a plural form that has no row. `row` has the form `other`.
        duplicate,
        placeholders,
    };

    Kind kind = Kind::missing;
    size_t row = 0;
    size_t language = none;
    /// The form that is missing, the key's first row, or the language that has other placeholders.
    size_t other = none;
};

/// In the order of the rows. `formsOf` has the mask of the plural forms that each language needs.
Result<Buffer<Problem>> check(const StringTable& table, std::span<const uint8_t> formsOf);

std::string describe(const StringTable& table, const Problem& problem);

} // namespace fwgl::locale
