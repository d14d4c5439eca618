// Exact conversions between doubles and decimal text. They would add over 10 kB to the wasm, so there JavaScript does
// them: bindings/decimals.cpp is linked instead of decimals.cpp.
#pragma once

#include <string>
#include <string_view>

namespace fwgl {

/// `text` must be a valid decimal number. Overflow gives infinity.
double readDecimal(std::string_view text);

/// A finite number rounded to this many significant digits, without trailing zeros.
std::string writeDecimal(double number, int digits);

} // namespace fwgl
