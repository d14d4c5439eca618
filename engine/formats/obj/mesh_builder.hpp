#pragma once

#include <vector>

#include "formats/recenter.hpp"

namespace fwgl {

/// Turns OBJ's corners, which index three separate lists, into indexed meshes.
class ObjMeshBuilder {
public:
    /// Indices into the lists below, from 1. `uv` and `normal` are 0 if absent.
    struct Corner {
        uint32_t position = 0;
        uint32_t uv = 0;
        uint32_t normal = 0;
    };

    struct ObjPoint {
        dvec3 position{0};
        std::array<uint8_t, 4> color{255, 255, 255, 255};
        uint32_t firstVariant = 0;
        uint32_t firstSmooth = 0;
    };

    std::vector<ObjPoint> points{1};
    std::vector<vec2> uvs{vec2(0)};
    std::vector<vec3> normals{vec3(0)};
    std::vector<MeshData> meshes;

    void addMesh(Topology topology);
    /// Corners without a normal are flat in smoothing group 0, and otherwise smooth within their group.
    [[nodiscard]] bool addFace(uint32_t mesh, std::span<const Corner> corners, uint32_t smoothingGroup);
    /// Adds a polyline, or points if that is the mesh's topology.
    [[nodiscard]] bool addLine(uint32_t mesh, std::span<const Corner> corners);
    /// Normalises the summed smooth normals into the vertices.
    void finish();
    /// Gives a mesh that is far away an origin of its own. Returns that, or 0.
    dvec3 recenter(uint32_t mesh);

private:
    /// One output vertex made from a point. The variants of a point form a linked list.
    struct VertexVariant {
        uint32_t mesh = 0;
        uint32_t uv = 0;
        uint32_t normal = 0;
        uint32_t smooth = 0;
        uint32_t vertex = 0;
        uint32_t next = 0;
    };
    /// The area-weighted sum of the face normals of one smoothing group around a point, across UV seams and materials.
    struct SmoothNormal {
        dvec3 sum{0};
        uint32_t group = 0;
        uint32_t next = 0;
    };

    uint32_t smoothAt(ObjPoint& point, uint32_t group);
    bool addVertex(uint32_t mesh, const Corner& corner, const vec3& normal);
    bool shareVertex(uint32_t mesh, const Corner& corner, uint32_t smooth);

    /// For each mesh, the point of each vertex.
    std::vector<Buffer<uint32_t>> sources_;
    Recenterer recenterer_;
    std::vector<VertexVariant> variants_{1};
    std::vector<SmoothNormal> smoothNormals_{1};
    std::vector<dvec3> outline_;
    std::vector<uint32_t> vertices_;
    std::vector<uint32_t> triangles_;
};

} // namespace fwgl
