#pragma once

#include "render/view/shadows.hpp"

namespace fwgl {

/// Collects the scene's visible lights into the frame: first those that are unbounded or cast shadows, then those that
/// can be clustered.
Status gatherLights(const World& world, ShadowBuilder& shadows, Frame& frame);

} // namespace fwgl
