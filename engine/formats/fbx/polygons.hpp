// Turns FBX's polygons, whose attributes each have indices of their own, into indexed triangles, lines and points.
#pragma once

#include "formats/fbx/blend_shapes.hpp"
#include "formats/fbx/materials.hpp"

namespace fwgl::fbx {

/// The faces of a mesh that have one material and one topology.
struct FaceGroup {
    uint32_t materialSlot = 0;
    Topology topology = Topology::triangles;
    Buffer<uint32_t> faces;
};

/// In the order in which materials are first used, and for each material its points, lines and triangles.
Result<std::vector<FaceGroup>> groupFaces(const ufbx_mesh& mesh);

/// Joins the corners of a control point that have equal attributes.
class Welder {
public:
    Welder(File& file, const ufbx_mesh& mesh, const dvec3& origin) : file_(&file), mesh_(&mesh), origin_(origin) {}

    Result<MeshPart> weld(const FaceGroup& group, const MaterialBinding& binding);

private:
    /// What a vertex has beyond Vertex.
    struct Extras {
        vec2 secondUv{0};
        vec4 tangent{0};
    };

    void chooseAttributes(const MaterialBinding& binding);
    Status addFace(ufbx_face face);
    /// Returns the corner's vertex.
    uint32_t addCorner(size_t corner);
    [[nodiscard]] Vertex vertexAt(size_t corner) const;
    [[nodiscard]] Extras extrasAt(size_t corner) const;
    Status finish();

    File* file_;
    const ufbx_mesh* mesh_;
    dvec3 origin_;
    const ufbx_uv_set* uvs_ = nullptr;
    const ufbx_uv_set* secondUvs_ = nullptr;
    bool hasTangents_ = false;
    MeshPart part_;
    Buffer<Extras> extras_;
    /// Linked lists of each control point's vertices, from the latest. They count from 1.
    Buffer<uint32_t> latest_;
    Buffer<uint32_t> earlier_;
    std::vector<uint32_t> corners_;
    std::vector<dvec3> outline_;
    std::vector<uint32_t> triangles_;
};

} // namespace fwgl::fbx
