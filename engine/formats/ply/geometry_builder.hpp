#pragma once

#include "formats/document/model_file.hpp"
#include "geometry/box.hpp"

namespace fwgl::ply {

using Rgba = std::array<uint8_t, 4>;

/// A corner of a face or an edge: its vertex, and what the face or the edge gives in place of that vertex's own.
struct Corner {
    uint32_t vertex = 0;
    std::optional<Rgba> color;
    std::optional<vec2> uv;
};

/// Turns a PLY file's vertices, faces and edges, which may come in any order, into nodes.
class GeometryBuilder {
public:
    /// The vertex takes this position. If that is not finite, it is left out with whatever uses it.
    Status addVertex(const dvec3& position, Vertex vertex);
    /// `texture` is an index into the file's textures.
    Status addFace(std::span<const Corner> corners, uint32_t texture);
    Status addEdge(const Corner& from, const Corner& to);

    /// Every corner's vertex must have been added. With no faces or edges, the vertices become points.
    Status build(std::span<const std::string> textures, ModelFile& file);

private:
    struct Face {
        uint32_t size = 0;
        uint32_t texture = 0;
    };

    void recenter();
    [[nodiscard]] Result<std::vector<Buffer<uint32_t>>> triangulateFaces(size_t textureCount, Warnings& warnings) const;
    [[nodiscard]] Result<MeshData> separate(std::span<const Corner> corners, std::span<const uint32_t> chosen,
                                            Topology topology) const;
    Result<std::vector<MeshData>> buildSurfaces(std::span<const Buffer<uint32_t>> triangles);
    [[nodiscard]] Result<MeshData> buildLines() const;
    Result<MeshData> buildPoints();

    Buffer<Vertex> vertices_;
    /// What each position lost in becoming floats.
    Buffer<vec3> remainders_;
    std::vector<bool> isFinite_;
    Buffer<Corner> corners_;
    Buffer<Face> faces_;
    Buffer<Corner> edges_;
    Box bounds_;
    dvec3 origin_{0};
    bool hasAlpha_ = false;
    bool cornersDiffer_ = false;
};

} // namespace fwgl::ply
