// Reduces a file's bone weights to the eight that a vertex can have.
#pragma once

#include "core/warnings.hpp"
#include "geometry/mesh.hpp"

namespace fwgl {

struct BoneWeight {
    uint16_t joint = 0;
    float weight = 0;
};

/// The heaviest come first, and all eight sum to 1.
struct VertexWeights {
    std::array<Influence, 2> influences;
    float dropped = 0; ///< The share of the vertex's weight that further joints had.
};

/// Merges repeated joints, and ignores weights that are not positive and finite. A vertex with none follows joint 0.
/// `weights` is overwritten.
VertexWeights heaviestWeights(std::span<BoneWeight> weights);

/// The mesh must have all its vertices. It gets `secondInfluences` only once a vertex has more than four joints.
Status setWeights(MeshData& mesh, size_t vertex, const VertexWeights& weights);

/// Call this with the largest `dropped` of a mesh's or a file's vertices. It warns once, and only if that could show.
void warnOfDroppedWeights(float dropped, Warnings& warnings);

} // namespace fwgl
