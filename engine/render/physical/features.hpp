#pragma once

#include "render/pipeline/physical_materials.hpp"

namespace fwgl::physical {

/// What the part registers as `physicalMaterials`.
const PhysicalMaterials& materials();

} // namespace fwgl::physical
