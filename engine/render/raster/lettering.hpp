#pragma once

#include "scene/assets.hpp"

namespace fwgl::raster {

/// Gives each label that waits its image, in a plain stroke font of our own, for where there is no browser to ask. It
/// has ASCII and the accented letters of Latin-1. Any other character is a box.
Status letterLabels(Assets& assets);

} // namespace fwgl::raster
