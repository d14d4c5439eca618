// Changes a mesh in place, and notes which blocks of it have changed.
#pragma once

#include "geometry/mesh_store.hpp"

namespace fwgl {

/// An empty list leaves its attribute alone, except that positions and indices may be set to none.
struct MeshUpdate : MeshArrays {
    bool setsPositions = false;
    bool setsIndices = false;
    bool joined = false; ///< Whether lines with no indices of their own are one polyline.

    [[nodiscard]] size_t vertexCount(const MeshData& mesh) const {
        return setsPositions ? positions.size() / 3 : mesh.vertices.size();
    }
    [[nodiscard]] bool reshapes() const { return setsPositions || setsIndices; }
};

/// Checks the update, and makes room for it. Nothing that can be seen changes.
Status prepareUpdate(const MeshUpdate& update, MeshData& mesh, Buffer<vec4>& normals);
/// For an update that has been prepared. Returns whether the indices have changed.
bool writeUpdate(const MeshUpdate& update, MeshData& mesh);
/// Writes the given normals, or else the area-weighted normals of the triangles. `sums` has room for each vertex.
void writeNormals(std::span<const double> given, Mesh& mesh, Buffer<vec4>& sums);

} // namespace fwgl
