#pragma once

#include "geometry/mesh_store.hpp"

namespace fwgl {

/// How a mesh's triangles can cover each other. A planar mesh's never do, and a convex one's front faces cover only its
/// back faces.
enum class MeshShape : uint8_t { planar, convex, other };

/// For a mesh of triangles. In a large one, each face is tested against a sample of the vertices.
MeshShape shapeOf(const Mesh& mesh);

} // namespace fwgl
