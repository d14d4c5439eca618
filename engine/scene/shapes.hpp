// A node's geometry and appearance.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Takes references to the new mesh, material and texture, and lets go of the old.
void setShape(World& world, Slot node, const Shape& shape);
void setMaterial(World& world, Slot node, Slot material);
void setTexture(World& world, Slot node, Slot texture);
Status setMesh(World& world, Slot node, MeshData data);

/// For the primitive kinds.
Status useDefaultMesh(World& world, Slot node);
Dimensions dimensionsOf(const World& world, Slot node);
Status setDimensions(World& world, Slot node, const Dimensions& dimensions);

} // namespace fwgl
