// Runs the prepasses of render/transparency/transparency_passes.hpp.
#pragma once

#include "render/webgl2/part_pass.hpp"

namespace fwgl::webgl2 {

/// What the part registers as PartPass::runPeel.
Status runPeelPass(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass);

} // namespace fwgl::webgl2
