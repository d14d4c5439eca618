// The two SIMD loops that dominate the update of a moving scene. Each works on one block.
#pragma once

#include "scene/graph/graph.hpp"
#include "scene/spaces/space.hpp"

namespace fwgl {

/// Computes the matrices of the block's `rows`, in order, from their parents' matrices and their local transforms.
void computeMatrices(const Graph& graph, Space& space, uint32_t block, uint64_t rows);

void updateBox(Space& space, uint32_t block);

} // namespace fwgl
