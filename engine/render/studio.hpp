// The built-in environment map: a photographer's studio, in neutral white light.
#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl {

/// Fills an image with it.
Status makeStudio(Assets& assets, Slot image);

} // namespace fwgl
