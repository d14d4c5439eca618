#include "formats/fbx/polygons.hpp"

#include "formats/triangulate.hpp"

namespace fwgl::fbx {
namespace {

/// The tip of a flat-shaded cone has as many vertices as faces, and comparing them all would be quadratic.
constexpr int maxComparisons = 16;

/// ufbx forgets the indices of a mesh with too few materials, such as Revit's. Its parts are separate all the same.
std::span<const uint32_t> materialSlotsOf(const ufbx_mesh& mesh) {
    const ufbx_dom_node* geometry = mesh.materials.count <= 1 ? mesh.element.dom_node : nullptr;
    const ufbx_dom_node* layer = geometry ? ufbx_dom_find(geometry, "LayerElementMaterial") : nullptr;
    const ufbx_dom_node* mapping = layer ? ufbx_dom_find(layer, "MappingInformationType") : nullptr;
    const bool isByFace = mapping && mapping->values.count > 0 && textOf(mapping->values[0].value_str) == "ByPolygon";
    const ufbx_dom_node* list = isByFace ? ufbx_dom_find(layer, "Materials") : nullptr;
    const ufbx_int32_list slots = list ? ufbx_dom_as_int32_list(list) : ufbx_int32_list{};
    if (slots.count == mesh.num_faces) return {reinterpret_cast<const uint32_t*>(slots.data), slots.count};
    return {mesh.face_material.data, mesh.face_material.count};
}

const ufbx_uv_set* uvSetNamed(const ufbx_mesh& mesh, std::string_view name) {
    for (const ufbx_uv_set& set : mesh.uv_sets) {
        if (textOf(set.name) == name && !name.empty()) return &set;
    }
    return mesh.uv_sets.count > 0 ? mesh.uv_sets.data : nullptr;
}

float toFloat(double number) { return isUsable(number) ? static_cast<float>(number) : 0; }
vec2 toFloats(const ufbx_vec2& v) { return {toFloat(v.x), toFloat(v.y)}; }
vec3 toFloats(const dvec3& v) { return {toFloat(v.x), toFloat(v.y), toFloat(v.z)}; }

} // namespace

Result<std::vector<FaceGroup>> groupFaces(const ufbx_mesh& mesh) {
    const std::span<const uint32_t> slots = materialSlotsOf(mesh);
    std::vector<FaceGroup> groups;
    std::map<uint32_t, size_t> firstGroups;
    auto current = firstGroups.end();
    for (uint32_t face = 0; face < mesh.num_faces; ++face) {
        const uint32_t corners = mesh.faces[face].num_indices;
        if (corners == 0 || (face < mesh.face_hole.count && mesh.face_hole[face])) continue;
        const uint32_t slot = face < slots.size() ? slots[face] : 0;
        if (current == firstGroups.end() || current->first != slot)
            current = firstGroups.emplace(slot, groups.size()).first;
        if (current->second == groups.size()) {
            FWGL_TRY(limits::checkNodeCount(static_cast<double>(groups.size())));
            for (const Topology topology : {Topology::points, Topology::lines, Topology::triangles})
                groups.push_back({slot, topology});
        }
        if (!groups[current->second + std::min(corners, 3U) - 1].faces.push(face)) return outOfMemory();
    }
    std::erase_if(groups, [](const FaceGroup& group) { return group.faces.empty(); });
    return groups;
}

void Welder::chooseAttributes(const MaterialBinding& binding) {
    uvs_ = uvSetNamed(*mesh_, binding.uvSets.empty() ? "" : binding.uvSets[0]);
    secondUvs_ = nullptr;
    if (binding.uvSets.size() > 1) secondUvs_ = uvSetNamed(*mesh_, binding.uvSets[1]);
    else if (mesh_->uv_sets.count > 1) secondUvs_ = &mesh_->uv_sets[uvs_ == mesh_->uv_sets.data ? 1 : 0];
    if (secondUvs_ == uvs_ || (secondUvs_ && !secondUvs_->vertex_uv.exists)) secondUvs_ = nullptr;
    if (uvs_ && !uvs_->vertex_uv.exists) uvs_ = nullptr;
    hasTangents_ = binding.hasNormalMap && uvs_ && uvs_->vertex_tangent.exists && uvs_->vertex_bitangent.exists &&
                   mesh_->vertex_normal.exists;
}

Vertex Welder::vertexAt(size_t corner) const {
    Vertex vertex;
    if (mesh_->vertex_normal.exists) vertex.normal = toFloats(vectorOf(mesh_->vertex_normal[corner]));
    if (uvs_) vertex.uv = toFloats(uvs_->vertex_uv[corner]);
    else if (mesh_->from_tessellated_nurbs) vertex.uv = toFloats(mesh_->vertex_uv[corner]);
    if (mesh_->vertex_color.exists && mesh_->vertex_color.indices[corner] != UFBX_NO_INDEX) {
        const ufbx_vec4 color = mesh_->vertex_color[corner];
        for (size_t i = 0; i < vertex.color.size(); ++i) vertex.color[i] = toColorByte(clamped(color.v[i], 0, 1));
    }
    return vertex;
}

Welder::Extras Welder::extrasAt(size_t corner) const {
    Extras extras;
    if (secondUvs_) extras.secondUv = toFloats(secondUvs_->vertex_uv[corner]);
    if (!hasTangents_) return extras;
    const dvec3 tangent = normalizeOr(vectorOf(uvs_->vertex_tangent[corner]), dvec3(0));
    const double side =
        glm::dot(glm::cross(vectorOf(mesh_->vertex_normal[corner]), tangent), vectorOf(uvs_->vertex_bitangent[corner]));
    extras.tangent = vec4(tangent, side < 0 ? -1 : 1);
    return extras;
}

uint32_t Welder::addCorner(size_t corner) {
    const uint32_t point = mesh_->vertex_indices[corner];
    const bool hasExtras = secondUvs_ || hasTangents_;
    Vertex vertex = vertexAt(corner);
    const Extras extras = hasExtras ? extrasAt(corner) : Extras();
    const auto matches = [&](uint32_t index) {
        const Vertex& other = part_.data.vertices[index];
        return other.normal == vertex.normal && other.uv == vertex.uv && other.color == vertex.color &&
               (!hasExtras || (extras_[index].secondUv == extras.secondUv && extras_[index].tangent == extras.tangent));
    };
    uint32_t known = latest_[point];
    for (int i = 0; known && i < maxComparisons; ++i, known = earlier_[known - 1]) {
        if (matches(known - 1)) return known - 1;
    }
    vertex.position = toFloats(vectorOf(mesh_->vertices[point]) - origin_);
    part_.data.vertices.pushReserved(vertex);
    part_.points.pushReserved(point);
    if (hasExtras) extras_.pushReserved(extras);
    earlier_.pushReserved(latest_[point]);
    latest_[point] = static_cast<uint32_t>(earlier_.size());
    return latest_[point] - 1;
}

Status Welder::addFace(ufbx_face face) {
    FWGL_TRY(limits::checkCornerCount(face.num_indices));
    Buffer<uint32_t>& indices = part_.data.indices;
    const size_t most = earlier_.size() + face.num_indices;
    if (!part_.data.vertices.reserve(most) || !part_.points.reserve(most) || !earlier_.reserve(most) ||
        !extras_.reserve(secondUvs_ || hasTangents_ ? most : 0) ||
        !indices.reserve(indices.size() + (size_t{face.num_indices} * 3)))
        return outOfMemory();
    if (face.num_indices <= 3) {
        for (size_t i = 0; i < face.num_indices; ++i) indices.pushReserved(addCorner(face.index_begin + i));
        return {};
    }
    corners_.clear();
    outline_.clear();
    for (size_t i = 0; i < face.num_indices; ++i) {
        corners_.push_back(addCorner(face.index_begin + i));
        outline_.emplace_back(part_.data.vertices[corners_.back()].position);
    }
    triangulate(outline_, triangles_);
    if (!indices.reserve(indices.size() + triangles_.size())) return outOfMemory();
    for (const uint32_t corner : triangles_) indices.pushReserved(corners_[corner]);
    return {};
}

Status Welder::finish() {
    MeshData& data = part_.data;
    FWGL_TRY(limits::checkVertexCount(data.vertices.size()));
    FWGL_TRY(file_->charge(static_cast<double>(data.vertices.bytes().size() + data.indices.bytes().size())));
    for (const uint32_t point : part_.points) latest_[point] = 0;
    bool lacksNormals = false;
    bool hasAlpha = false;
    for (Vertex& vertex : data.vertices) {
        vertex.normal = normalizeOr(vertex.normal, dvec3(0));
        lacksNormals |= vertex.normal == vec3(0);
        hasAlpha |= vertex.color[3] > 0;
    }
    // Exporters that have no use for alpha may write 0 throughout.
    for (size_t i = 0; !hasAlpha && i < data.vertices.size(); ++i) data.vertices[i].color[3] = UINT8_MAX;
    if (lacksNormals && data.topology == Topology::triangles) FWGL_TRY(fillNormals(data.vertices, data.indices));

    const bool keepsTangents =
        hasTangents_ && std::ranges::none_of(extras_, [](const Extras& each) { return vec3(each.tangent) == vec3(0); });
    for (const Extras& each : extras_) {
        if ((secondUvs_ && !data.secondUvs.push(each.secondUv)) || (keepsTangents && !data.tangents.push(each.tangent)))
            return outOfMemory();
    }
    return {};
}

Result<MeshPart> Welder::weld(const FaceGroup& group, const MaterialBinding& binding) {
    if (!latest_.resize(mesh_->num_vertices)) return outOfMemory();
    part_ = {.data = {.topology = group.topology}, .materialSlot = group.materialSlot};
    earlier_.clear();
    extras_.clear();
    chooseAttributes(binding);
    for (const uint32_t face : group.faces) FWGL_TRY(addFace(mesh_->faces[face]));
    FWGL_TRY(finish());
    return std::move(part_);
}

} // namespace fwgl::fbx
