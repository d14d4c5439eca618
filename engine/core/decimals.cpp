#include "core/decimals.hpp"

#include <array>
#include <cstdio>

#include <fast_float/fast_float.h>

namespace fwgl {

double readDecimal(std::string_view text) {
    double number = 0;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end too
    fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string writeDecimal(double number, int digits) {
    std::array<char, 32> text{};
    return {text.data(), static_cast<size_t>(std::snprintf(text.data(), text.size(), "%.*g", digits, number))};
}

} // namespace fwgl
