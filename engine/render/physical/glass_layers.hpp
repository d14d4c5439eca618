// Glass shows a copy of the picture so far, its backdrop. The copy is made before the first glass, and again where
// glass covers something transparent that has been drawn since, so that a drink shows inside its tumbler.
#pragma once

#include "render/pipeline/physical_materials.hpp"

namespace fwgl::physical {

/// Each copy costs a resolve and a mip chain. If more are needed, the nearest glass gets them.
constexpr size_t maxGlassLayers = 4;

/// See PhysicalMaterials.
Result<bool> layerGlass(const Assets& assets, Pass& pass);
bool addGlassPasses(RenderPass blended, Buffer<RenderPass>& passes);

} // namespace fwgl::physical
