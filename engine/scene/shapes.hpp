// A node's geometry and appearance.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

constexpr Kind kindFor(Topology topology) {
    return static_cast<Kind>(static_cast<int>(Kind::mesh) + static_cast<int>(topology));
}
constexpr Topology topologyOf(Kind kind) {
    return kind > Kind::mesh ? static_cast<Topology>(static_cast<int>(kind) - static_cast<int>(Kind::mesh))
                             : Topology::triangles;
}

/// Takes references to the new mesh, material and texture, and lets go of the old.
void setShape(World& world, Slot node, const Shape& shape);
void setMaterial(World& world, Slot node, Slot material);
void setTexture(World& world, Slot node, Slot texture);
Status setMesh(World& world, Slot node, MeshData data);
/// For a mesh, lines, points, or a cube with vertices of its own.
Status setMeshArrays(World& world, Slot node, const MeshArrays& arrays);

/// For the primitive kinds.
Status useDefaultMesh(World& world, Slot node);
Dimensions dimensionsOf(const World& world, Slot node);
Status setDimensions(World& world, Slot node, const Dimensions& dimensions);

} // namespace fwgl
