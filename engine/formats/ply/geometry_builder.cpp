#include "formats/ply/geometry_builder.hpp"

#include "formats/recenter.hpp"
#include "formats/triangulate.hpp"

namespace fwgl::ply {
namespace {

/// Without normals, a scan needs smooth shading and a box needs flat shading. True if over a third of the area is at
/// creases.
bool isFaceted(std::span<const Vertex> vertices, std::span<const uint32_t> indices) {
    constexpr double cosineOfCrease = 0.75;
    double creased = 0;
    double whole = 0;
    for (size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](size_t k) -> const Vertex& { return vertices[indices[i + k]]; };
        const dvec3 area = areaVector(corner(0).position, corner(1).position, corner(2).position);
        const double size = glm::length(area);
        for (size_t k = 0; k < 3; ++k) {
            whole += size;
            if (glm::dot(area, dvec3(corner(k).normal)) < cosineOfCrease * size) creased += size;
        }
    }
    return creased > whole / 3;
}

} // namespace

Status GeometryBuilder::addVertex(const dvec3& position, Vertex vertex) {
    const bool isFinite = isUsable(position);
    if (isFinite) bounds_.add(position);
    vertex.position = isFinite ? position : dvec3(0);
    const vec3 remainder = isFinite ? position - dvec3(vertex.position) : dvec3(0);
    hasAlpha_ |= vertex.color[3] != 0;
    isFinite_.push_back(isFinite);
    return vertices_.push(vertex) && remainders_.push(remainder) ? Status() : outOfMemory();
}

Status GeometryBuilder::addFace(std::span<const Corner> corners, uint32_t texture) {
    cornersDiffer_ |= corners[0].color || corners[0].uv;
    return corners_.append(corners) && faces_.push({static_cast<uint32_t>(corners.size()), texture}) ? Status()
                                                                                                     : outOfMemory();
}

Status GeometryBuilder::addEdge(const Corner& from, const Corner& to) {
    return edges_.push(from) && edges_.push(to) ? Status() : outOfMemory();
}

void GeometryBuilder::recenter() {
    origin_ = Recenterer().originFor(bounds_);
    const bool isFar = origin_ != dvec3(0);
    for (size_t i = 0; isFar && i < vertices_.size(); ++i) {
        vec3& position = vertices_[i].position;
        if (isFinite_[i]) position = dvec3(position) - origin_ + dvec3(remainders_[i]);
    }
    remainders_ = {};
}

/// For each texture, three indices into `corners_` for each triangle.
Result<std::vector<Buffer<uint32_t>>> GeometryBuilder::triangulateFaces(size_t textureCount, Warnings& warnings) const {
    std::vector<Buffer<uint32_t>> all(std::max<size_t>(textureCount, 1));
    std::vector<dvec3> outline;
    std::vector<uint32_t> triangles;
    uint32_t first = 0;
    size_t dropped = 0;
    for (const auto [size, texture] : faces_) {
        const auto face = std::span<const Corner>(corners_).subspan(first, size);
        outline.clear();
        for (const Corner& corner : face) outline.emplace_back(vertices_[corner.vertex].position);
        triangulate(outline, triangles);
        for (uint32_t& corner : triangles) corner += first;
        first += size;
        if (!std::ranges::all_of(face, [&](const Corner& corner) -> bool { return isFinite_[corner.vertex]; }))
            ++dropped;
        else if (!all[texture].append(triangles)) return outOfMemory();
    }
    if (dropped > 0) {
        warnings.add(ErrorCode::invalidModel,
                     {"Faces with a vertex that is not finite or is beyond 1e30 are left out. It has ", dropped, "."});
    }
    return all;
}

/// A mesh with a vertex for each chosen corner.
Result<MeshData> GeometryBuilder::separate(std::span<const Corner> corners, std::span<const uint32_t> chosen,
                                           Topology topology) const {
    FWGL_TRY(limits::checkVertexCount(chosen.size()));
    MeshData mesh{.topology = topology};
    if (!mesh.vertices.reserve(chosen.size()) || !mesh.indices.reserve(chosen.size())) return outOfMemory();
    for (const uint32_t index : chosen) {
        const Corner& corner = corners[index];
        Vertex vertex = vertices_[corner.vertex];
        vertex.color = corner.color.value_or(vertex.color);
        vertex.uv = corner.uv.value_or(vertex.uv);
        mesh.indices.pushReserved(static_cast<uint32_t>(mesh.vertices.size()));
        mesh.vertices.pushReserved(vertex);
    }
    return mesh;
}

/// A mesh for each texture. Normals are smoothed across them all.
Result<std::vector<MeshData>> GeometryBuilder::buildSurfaces(std::span<const Buffer<uint32_t>> triangles) {
    Buffer<uint32_t> indices;
    for (const Buffer<uint32_t>& each : triangles) {
        if (!indices.append(each)) return outOfMemory();
    }
    std::vector<MeshData> meshes(triangles.size());
    if (indices.empty()) return meshes;
    for (uint32_t& index : indices) index = corners_[index].vertex;
    const bool lacksNormals = std::ranges::any_of(indices, [&](uint32_t i) { return vertices_[i].normal == vec3(0); });
    if (lacksNormals) FWGL_TRY(fillNormals(vertices_, indices));
    const bool isFlat = lacksNormals && isFaceted(vertices_, indices);
    if (!isFlat && !cornersDiffer_ && triangles[0].size() == indices.size()) {
        meshes[0].indices = std::move(indices);
        if (!meshes[0].vertices.append(vertices_)) return outOfMemory();
        return meshes;
    }
    for (size_t i = 0; i < meshes.size(); ++i) {
        FWGL_LET(mesh, separate(corners_, triangles[i], Topology::triangles));
        if (isFlat) {
            for (Vertex& vertex : mesh.vertices) vertex.normal = vec3(0);
            FWGL_TRY(fillNormals(mesh.vertices, mesh.indices));
        }
        meshes[i] = std::move(mesh);
    }
    return meshes;
}

Result<MeshData> GeometryBuilder::buildLines() const {
    Buffer<uint32_t> chosen;
    for (uint32_t i = 0; i < edges_.size(); i += 2) {
        const bool isFinite = isFinite_[edges_[i].vertex] && isFinite_[edges_[i + 1].vertex];
        if (isFinite && !chosen.append(std::array{i, i + 1})) return outOfMemory();
    }
    return separate(edges_, chosen, Topology::lines);
}

Result<MeshData> GeometryBuilder::buildPoints() {
    MeshData mesh{.vertices = std::move(vertices_), .topology = Topology::points};
    for (uint32_t i = 0; i < mesh.vertices.size(); ++i) {
        if (!isFinite_[i]) continue;
        mesh.vertices[mesh.indices.size()] = mesh.vertices[i];
        if (!mesh.indices.push(static_cast<uint32_t>(mesh.indices.size()))) return outOfMemory();
    }
    mesh.vertices.truncate(mesh.indices.size());
    return mesh;
}

Status GeometryBuilder::build(std::span<const std::string> textures, ModelFile& file) {
    if (bounds_.empty())
        return fail(ErrorCode::invalidModel, {"None of its vertices has a finite position", usableRangeText, "."});
    // An alpha that is zero for every vertex is a placeholder.
    for (size_t i = 0; !hasAlpha_ && i < vertices_.size(); ++i) vertices_[i].color[3] = UINT8_MAX;
    recenter();
    FWGL_LET(lines, buildLines());
    FWGL_LET(triangles, triangulateFaces(textures.size(), file.warnings));
    FWGL_LET(surfaces, buildSurfaces(triangles));

    Document& document = file.document;
    const auto add = [&](MeshData& mesh, uint32_t parent) -> NodeRecord& {
        NodeRecord& node = document.nodes[document.addMesh(recordOf(std::move(mesh)), "", parent)];
        if (parent == 0) placeRecentered(node, origin_);
        return node;
    };
    const auto material = defaultScanMaterial();
    const auto addSurface = [&](size_t i, uint32_t parent) {
        if (surfaces[i].indices.empty()) return;
        NodeRecord& node = add(surfaces[i], parent);
        node.material = material;
        if (i < textures.size()) node.texture = textureAt(textures[i]);
    };
    // Overrides know the surface as part 1 and the edges as part 2, so the faces of further textures are its children.
    size_t next = 0;
    while (next < surfaces.size() && document.nodes.size() == 1) addSurface(next++, 0);
    if (!lines.indices.empty()) add(lines, 0);
    while (next < surfaces.size()) addSurface(next++, 1);
    if (document.nodes.size() > 1) return {};
    FWGL_LET(points, buildPoints());
    add(points, 0);
    return {};
}

} // namespace fwgl::ply
