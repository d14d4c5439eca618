#pragma once

#include "geometry/mesh.hpp"

namespace fwgl {

/// Pairs of vertex numbers: a mesh's lines, or each edge of its triangles once.
Result<Buffer<uint32_t>> edgesOf(const MeshData& mesh);

} // namespace fwgl
