#pragma once

#include "geometry/mesh.hpp"

namespace fwgl {

constexpr uint32_t noNeighbor = UINT32_MAX;
/// Marks a neighbour that is only the round end at that vertex.
constexpr uint32_t loopStartFlag = 1U << 31;

/// For each end of each of the edges: the far vertex of the latest earlier edge that ends at the same place, or
/// `noNeighbor`. A translucent wide line leaves out what those have drawn, so that a joint is blended only once.
/// The edges of a closed loop also leave out its start, since several short ones may reach that.
Result<Buffer<uint32_t>> neighborsOf(const MeshData& mesh, std::span<const uint32_t> edges);

} // namespace fwgl
