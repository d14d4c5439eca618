#include "formats/obj/mesh_builder.hpp"

#include "formats/triangulate.hpp"

namespace fwgl {

/// A point's list is not searched past this length, which costs a few duplicate vertices and keeps the time linear.
constexpr int maxSearch = 16;

void ObjMeshBuilder::addMesh(Topology topology) {
    meshes.emplace_back().topology = topology;
    sources_.emplace_back();
}

uint32_t ObjMeshBuilder::smoothAt(ObjPoint& point, uint32_t group) {
    uint32_t at = point.firstSmooth;
    for (int steps = 0; at && steps < maxSearch; at = smoothNormals_[at].next, ++steps) {
        if (smoothNormals_[at].group == group) return at;
    }
    smoothNormals_.push_back({.group = group, .next = point.firstSmooth});
    return point.firstSmooth = static_cast<uint32_t>(smoothNormals_.size() - 1);
}

bool ObjMeshBuilder::addVertex(uint32_t mesh, const Corner& corner, const vec3& normal) {
    const ObjPoint& point = points[corner.position];
    vertices_.push_back(static_cast<uint32_t>(meshes[mesh].vertices.size()));
    return sources_[mesh].push(corner.position) &&
           meshes[mesh].vertices.push({point.position, normal, uvs[corner.uv], point.color});
}

bool ObjMeshBuilder::shareVertex(uint32_t mesh, const Corner& corner, uint32_t smooth) {
    uint32_t& first = points[corner.position].firstVariant;
    uint32_t at = first;
    for (int steps = 0; at && steps < maxSearch; at = variants_[at].next, ++steps) {
        const VertexVariant& variant = variants_[at];
        if (variant.mesh != mesh || variant.uv != corner.uv || variant.normal != corner.normal ||
            variant.smooth != smooth)
            continue;
        vertices_.push_back(variant.vertex);
        return true;
    }
    if (!addVertex(mesh, corner, normals[corner.normal])) return false;
    variants_.push_back({mesh, corner.uv, corner.normal, smooth, vertices_.back(), first});
    first = static_cast<uint32_t>(variants_.size() - 1);
    return true;
}

bool ObjMeshBuilder::addFace(uint32_t mesh, std::span<const Corner> corners, uint32_t smoothingGroup) {
    outline_.clear();
    vertices_.clear();
    for (const Corner& corner : corners) outline_.emplace_back(points[corner.position].position);
    const auto lacksNormal = [&](const Corner& corner) { return normals[corner.normal] == vec3(0); };
    const dvec3 area = std::ranges::any_of(corners, lacksNormal) ? polygonAreaVector(outline_) : dvec3(0);

    for (const Corner& corner : corners) {
        uint32_t smooth = 0;
        if (lacksNormal(corner) && smoothingGroup != 0) {
            smooth = smoothAt(points[corner.position], smoothingGroup);
            smoothNormals_[smooth].sum += area;
        }
        const bool isFlat = lacksNormal(corner) && smoothingGroup == 0;
        if (!(isFlat ? addVertex(mesh, corner, normalizeOr(area, {0, 1, 0})) : shareVertex(mesh, corner, smooth)))
            return false;
    }
    triangulate(outline_, triangles_);
    for (uint32_t& corner : triangles_) corner = vertices_[corner];
    return meshes[mesh].indices.append(triangles_);
}

bool ObjMeshBuilder::addLine(uint32_t mesh, std::span<const Corner> corners) {
    vertices_.clear();
    const size_t width = cornersOf(meshes[mesh].topology);
    for (size_t i = 0; i < corners.size(); ++i) {
        if (!shareVertex(mesh, corners[i], 0)) return false;
        if (i + 1 >= width && !meshes[mesh].indices.append(std::span(vertices_).last(width))) return false;
    }
    return true;
}

void ObjMeshBuilder::finish() {
    for (const VertexVariant& variant : variants_) {
        if (variant.smooth)
            meshes[variant.mesh].vertices[variant.vertex].normal =
                normalizeOr(smoothNormals_[variant.smooth].sum, {0, 1, 0});
    }
}

dvec3 ObjMeshBuilder::recenter(uint32_t mesh) {
    const Buffer<uint32_t> sources = std::move(sources_[mesh]);
    Box bounds;
    for (const uint32_t point : sources) bounds.add(points[point].position);
    const dvec3 origin = recenterer_.originFor(bounds);
    if (origin == dvec3(0)) return origin;
    for (size_t i = 0; i < sources.size(); ++i)
        meshes[mesh].vertices[i].position = points[sources[i]].position - origin;
    return origin;
}

} // namespace fwgl
