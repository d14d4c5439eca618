#pragma once

#include "render/frame.hpp"
#include "render/lens.hpp"

namespace fwgl {

/// Gives the frame its background, sky, environment, fog and film, and what shaders need to know of the lens.
Status describeScenery(Assets& assets, const Scene& scene, const Lens& lens, Frame& frame);

} // namespace fwgl
