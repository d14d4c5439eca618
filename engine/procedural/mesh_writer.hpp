#pragma once

#include "geometry/mesh.hpp"

namespace fwgl::procedural {

/// Collects a mesh. A failed allocation is remembered, and reported by `finish`.
class MeshWriter {
public:
    explicit MeshWriter(Topology topology = Topology::triangles) { mesh_.topology = topology; }

    /// For the vertices that follow.
    void setColor(const dvec4& color);
    /// The index that the next vertex will have.
    [[nodiscard]] uint32_t next() const { return static_cast<uint32_t>(mesh_.vertices.size()); }
    uint32_t addVertex(const dvec3& position, const dvec3& normal = dvec3(0), const dvec2& uv = dvec2(0));
    void addLine(uint32_t from, uint32_t to);
    /// One with two corners in one place is left out.
    void addTriangle(uint32_t a, uint32_t b, uint32_t c);
    /// Joins the last two rows of `count` vertices each. From the front, rows run to the right and the later is above.
    void joinRows(uint32_t count);
    Result<MeshData> finish();

private:
    MeshData mesh_;
    Vertex vertex_;
    bool fits_ = true;
};

} // namespace fwgl::procedural
