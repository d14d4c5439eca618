#pragma once

#include "render/view/shadows.hpp"

namespace fwgl {

/// Collects the scene's visible lights into the frame, in the order of Frame::lights, and lists those with shadows.
Status gatherLights(const World& world, Frame& frame, Buffer<ShadowedLight>& shadowed);

} // namespace fwgl
