#pragma once

#include "geometry/mesh.hpp"

namespace fwgl {

/// Pairs of vertex indices: a mesh's lines, or the unique edges of its triangles.
Result<Buffer<uint32_t>> edgesOf(const MeshData& mesh);

} // namespace fwgl
