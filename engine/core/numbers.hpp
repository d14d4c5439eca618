// Parsing and formatting of numbers in hand-written text.
#pragma once

#include <optional>
#include <string_view>

#include "core/buffer.hpp"
#include "core/error.hpp"

namespace fwgl {

/// The whole of `word` as a usable number. A leading plus is allowed.
std::optional<double> parseNumber(std::string_view word);

/// The same for a word written with a decimal comma.
std::optional<double> parseDecimalComma(std::string_view word);

/// Numbers separated by spaces, commas or semicolons, optionally in brackets: `1 2 3`, `1, 2, 3`, `(1,2,3)`.
/// `0,5 1 2,5` is read with decimal commas, unless the numbers go in `pairs`, as in `0,0 1,0`.
Status parseNumbers(std::string_view text, bool pairs, Buffer<double>& numbers);

/// Just enough digits to read back as the same double, or as the same float.
std::string formatNumber(double number);
std::string formatNumber(float number);

} // namespace fwgl
