#pragma once

#include "geometry/mesh.hpp"

namespace fwgl {

constexpr uint32_t noNeighbor = UINT32_MAX;

/// For each end of each of the edges: the far vertex of the latest earlier edge that ends at the same place, or
/// `noNeighbor`. A translucent wide line leaves out what those have drawn, so that a joint is blended only once.
Result<Buffer<uint32_t>> neighborsOf(const MeshData& mesh, std::span<const uint32_t> edges);

} // namespace fwgl
