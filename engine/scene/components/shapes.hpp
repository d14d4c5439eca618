// A node's geometry and appearance.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

constexpr Kind kindFor(Topology topology) {
    return static_cast<Kind>(static_cast<int>(Kind::mesh) + static_cast<int>(topology));
}
constexpr Topology topologyOf(Kind kind) {
    if (kind == Kind::grid || kind == Kind::frustum) return Topology::lines;
    return hasCustomVertices(kind) ? static_cast<Topology>(static_cast<int>(kind) - static_cast<int>(Kind::mesh))
                                   : Topology::triangles;
}

/// Retains the new mesh, material and texture, and releases the old.
void setShape(World& world, Slot node, const Shape& shape);
void setMaterial(World& world, Slot node, Slot material);
void setTexture(World& world, Slot node, Slot texture);
Status setMesh(World& world, Slot node, MeshData data);
/// For a mesh, lines, points, or a cube with vertices of its own.
Status setMeshArrays(World& world, Slot node, const MeshArrays& arrays);
/// For a mesh, lines or points. No other node is affected, and on failure nothing is.
Status updateMesh(World& world, Slot node, MeshUpdate update);

/// A billboard that is sized in pixels is this many times smaller in world space, so that it does not enlarge bounds.
constexpr double pixelsPerUnit = 1 << 20;
/// For the kinds with a DrawStyle. The argument's `node` and `layout` are ignored.
Status setDrawStyle(World& world, Slot node, DrawStyle style);
inline bool isJoined(const World& world, Slot node) {
    return world.kindOf(node) == Kind::lines && world.drawStyles[world.dataSlotOf(node)].joined;
}
/// For lines. Unless they have indices of their own, they get those of a polyline, or of pairs.
Status setJoined(World& world, Slot node, bool joined);
/// For lines. It takes a scene file's text.
Status setDashes(World& world, Slot node, std::string_view text);

/// For the primitive kinds.
Status useDefaultMesh(World& world, Slot node);
Dimensions dimensionsOf(const World& world, Slot node);
Status setDimensions(World& world, Slot node, const Dimensions& dimensions);

} // namespace fwgl
