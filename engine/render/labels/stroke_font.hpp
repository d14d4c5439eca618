#pragma once

#include "scene/world.hpp"

namespace fwgl::labels {

/// Lays out each pending label in a built-in stroke font, for use without a browser. The font has ASCII and the
/// accented letters of Latin-1. Any other character is drawn as a box.
Status typesetInStrokes(World& world);

} // namespace fwgl::labels
