// Vertices are floats, which in survey coordinates are half a metre apart. So a mesh that is far from its file's origin
// gets an origin of its own, which goes into its node's position, a double.
#pragma once

#include "formats/document/document.hpp"
#include "geometry/box.hpp"

namespace fwgl {

/// Chooses the origins of one file's meshes. Neighbours get the same one, so their shared edges round alike.
class Recenterer {
public:
    /// What to subtract from a mesh's positions before they become floats. It is 0 for an ordinary mesh.
    dvec3 originFor(const Box& bounds);

private:
    dvec3 last_{0};
};

/// Sets the transform of a node whose vertices are relative to `origin`, so that they stay where `matrix` puts the
/// file's. Children and clips are not adjusted: if the node has either, give the mesh a child node of its own.
void placeRecentered(NodeRecord& node, const dvec3& origin, const dmat4& matrix = dmat4(1));

/// The `origin` that the node was placed with, or 0.
dvec3 meshOriginOf(const NodeRecord& node);

} // namespace fwgl
