// A node's geometry and appearance.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

constexpr Kind kindFor(Topology topology) {
    return static_cast<Kind>(static_cast<int>(Kind::mesh) + static_cast<int>(topology));
}
constexpr Topology topologyOf(Kind kind) {
    return isFreeform(kind) ? static_cast<Topology>(static_cast<int>(kind) - static_cast<int>(Kind::mesh))
                            : Topology::triangles;
}

/// Takes references to the new mesh, material and texture, and lets go of the old.
void setShape(World& world, Slot node, const Shape& shape);
void setMaterial(World& world, Slot node, Slot material);
void setTexture(World& world, Slot node, Slot texture);
Status setMesh(World& world, Slot node, MeshData data);
/// For a mesh, lines, points, or a cube with vertices of its own.
Status setMeshArrays(World& world, Slot node, const MeshArrays& arrays);

/// A sprite or label that is measured in pixels is this many times smaller in the world, so that it adds nothing to
/// bounds.
constexpr double pixelsPerUnit = 1 << 20;
/// For the kinds that have one. Its `lettering` is ignored.
Status setMark(World& world, Slot node, Mark mark);

/// For the primitive kinds.
Status useDefaultMesh(World& world, Slot node);
Dimensions dimensionsOf(const World& world, Slot node);
Status setDimensions(World& world, Slot node, const Dimensions& dimensions);

} // namespace fwgl
