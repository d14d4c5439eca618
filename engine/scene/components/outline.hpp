#pragma once

#include <optional>

#include "core/color.hpp"
#include "core/handle.hpp"

namespace fwgl {

/// A node's `outline` and `outlineWidth`. Only nodes for which they are not the defaults have one.
struct Outline {
    std::optional<Color> color;
    double width = 3;
    Slot node = 0;
};

} // namespace fwgl
