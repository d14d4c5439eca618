#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl::software {

/// Rasterises each pending label in a built-in stroke font, for use without a browser. The font has ASCII and the
/// accented letters of Latin-1. Any other character is drawn as a box.
Status rasterizeLabels(Assets& assets);

} // namespace fwgl::software
