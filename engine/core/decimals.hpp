// Exact conversions between doubles and decimal digits. Their tables and big integers are over 10 kB of a download, so
// fwgl.wasm has JavaScript do them: bindings/decimals.cpp is linked in place of decimals.cpp.
#pragma once

#include <string>
#include <string_view>

namespace fwgl {

/// `text` is known to be a decimal number. One that is too large gives infinity.
double readDecimal(std::string_view text);

/// A finite number rounded to this many digits, without trailing zeros.
std::string writeDecimal(double number, int digits);

} // namespace fwgl
