#pragma once

#include <string_view>

#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl {

/// sRGB red, green and blue, and alpha, from 0 to 1. color_space.hpp converts to linear.
using Color = dvec4;

constexpr Color white(1, 1, 1, 1);
constexpr Color black(0, 0, 0, 1);

/// A CSS colour (a name, `#hex`, `rgb()` or `hsl()`), or three or four numbers from 0 to 1.
Result<Color> parseColor(std::string_view text);

} // namespace fwgl
