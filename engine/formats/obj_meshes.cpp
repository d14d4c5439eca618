#include "formats/obj_meshes.hpp"

#include "formats/polygon.hpp"

namespace fwgl {
namespace {

/// A popular point's list is not searched past this, which costs a few repeated vertices and keeps time linear.
constexpr int longestSearch = 16;

} // namespace

uint32_t ObjMeshes::smoothAt(Point& point, uint32_t group) {
    uint32_t at = point.firstSmooth;
    for (int steps = 0; at && steps < longestSearch; at = smooths_[at].next, ++steps) {
        if (smooths_[at].group == group) return at;
    }
    smooths_.push_back({.group = group, .next = point.firstSmooth});
    return point.firstSmooth = static_cast<uint32_t>(smooths_.size() - 1);
}

bool ObjMeshes::addVertex(uint32_t mesh, const Corner& corner, const vec3& normal) {
    const Point& point = points[corner.position];
    vertices_.push_back(static_cast<uint32_t>(meshes[mesh].vertices.size()));
    return meshes[mesh].vertices.push({point.position, normal, uvs[corner.uv], point.color});
}

bool ObjMeshes::shareVertex(uint32_t mesh, const Corner& corner, uint32_t smooth) {
    uint32_t& first = points[corner.position].firstUse;
    uint32_t at = first;
    for (int steps = 0; at && steps < longestSearch; at = uses_[at].next, ++steps) {
        const Use& use = uses_[at];
        if (use.mesh != mesh || use.uv != corner.uv || use.normal != corner.normal || use.smooth != smooth) continue;
        vertices_.push_back(use.vertex);
        return true;
    }
    if (!addVertex(mesh, corner, normals[corner.normal])) return false;
    uses_.push_back({mesh, corner.uv, corner.normal, smooth, vertices_.back(), first});
    first = static_cast<uint32_t>(uses_.size() - 1);
    return true;
}

bool ObjMeshes::addFace(uint32_t mesh, std::span<const Corner> corners, uint32_t smoothingGroup) {
    outline_.clear();
    vertices_.clear();
    for (const Corner& corner : corners) outline_.emplace_back(points[corner.position].position);
    const auto lacksNormal = [&](const Corner& corner) { return normals[corner.normal] == vec3(0); };
    const dvec3 area = std::ranges::any_of(corners, lacksNormal) ? polygonArea(outline_) : dvec3(0);

    for (const Corner& corner : corners) {
        uint32_t smooth = 0;
        if (lacksNormal(corner) && smoothingGroup != 0) {
            smooth = smoothAt(points[corner.position], smoothingGroup);
            smooths_[smooth].sum += area;
        }
        const bool isFlat = lacksNormal(corner) && smoothingGroup == 0;
        if (!(isFlat ? addVertex(mesh, corner, directionOr(area, {0, 1, 0})) : shareVertex(mesh, corner, smooth)))
            return false;
    }
    triangulate(outline_, triangles_);
    for (uint32_t& corner : triangles_) corner = vertices_[corner];
    return meshes[mesh].indices.append(triangles_);
}

bool ObjMeshes::addLine(uint32_t mesh, std::span<const Corner> corners) {
    vertices_.clear();
    const size_t width = cornersOf(meshes[mesh].topology);
    for (size_t i = 0; i < corners.size(); ++i) {
        if (!shareVertex(mesh, corners[i], 0)) return false;
        if (i + 1 >= width && !meshes[mesh].indices.append(std::span(vertices_).last(width))) return false;
    }
    return true;
}

void ObjMeshes::finish() {
    for (const Use& use : uses_) {
        if (use.smooth) meshes[use.mesh].vertices[use.vertex].normal = directionOr(smooths_[use.smooth].sum, {0, 1, 0});
    }
}

} // namespace fwgl
