#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// Fills in the frame's lights from those shown in its spaces.
[[nodiscard]] bool gatherLights(const World& world, Frame& frame);

} // namespace fwgl
