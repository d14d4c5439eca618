#pragma once

#include "render/shadows.hpp"

namespace fwgl {

/// Fills in the frame's lights from those shown in its spaces: first those that reach everywhere or have shadows, then
/// the rest.
Status gatherLights(const World& world, Shadows& shadows, Frame& frame);

} // namespace fwgl
