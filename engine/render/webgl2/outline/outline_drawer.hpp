// Runs the passes of render/outline/outline_passes.hpp.
#pragma once

#include "render/webgl2/part_pass.hpp"

namespace fwgl::webgl2 {

/// What the part registers as PartPass::runOutline.
Status runOutlinePass(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass);

} // namespace fwgl::webgl2
