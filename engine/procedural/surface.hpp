#pragma once

#include "geometry/mesh_store.hpp"

namespace fwgl::procedural {

/// For a dynamic mesh whose vertices are a grid, row by row, and whose normals have just been computed. Where opposite
/// edges meet, as on a torus, or an edge shrinks to a pole, it makes the shading continuous.
void smoothSeams(Mesh& mesh, uint32_t columns);

} // namespace fwgl::procedural
