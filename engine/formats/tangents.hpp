// Tangents for meshes that need them and have none, by MikkTSpace: the convention in which normal maps are baked, and
// which glTF specifies.
#pragma once

#include "formats/document/document.hpp"

namespace fwgl {

/// Whether it has a normal map, a bump map, a clear coat normal map or anisotropy.
bool needsTangents(const MaterialRecord& material);

/// Does nothing unless the material needs them, and the mesh has triangles and UVs but no tangents. Its indices must be
/// in range and its normals of unit length. A vertex whose triangles need different tangents is split, with all its
/// attributes.
///
/// Some meshes are left to the tangents that the renderers derive at each pixel: those whose morph targets or texture
/// transform would turn the tangents, and those on which MikkTSpace would be slow.
Status generateTangents(MeshRecord& mesh, const MaterialRecord& material);

/// The same for each node's mesh, with that node's material.
Status generateTangents(Document& document);

} // namespace fwgl
