#include "formats/fbx/geometry.hpp"

#include "formats/fbx/polygons.hpp"

namespace fwgl::fbx {
namespace {

constexpr uint32_t segmentsPerCurveSpan = 16;
constexpr uint32_t segmentsPerSurfaceSpan = 8;

const ufbx_material* materialIn(const ufbx_node& node, uint32_t slot) {
    return slot < node.materials.count ? node.materials[slot] : nullptr;
}

/// The work of evaluating the basis at each of its steps.
double workOf(const ufbx_nurbs_basis& basis, uint32_t segments) {
    return static_cast<double>(basis.spans.count) * segments * basis.order;
}

Status addWeights(const MeshSkin& skin, MeshPart& part) {
    for (size_t i = 0; skin.skin && i < part.points.size(); ++i)
        FWGL_TRY(setWeights(part.data, i, skin.weights[part.points[i]]));
    return {};
}

} // namespace

GeometryReader::Primitives GeometryReader::leaveOut(const ufbx_node& node, std::string_view what) {
    warnings_->add(ErrorCode::unsupportedFormat,
                   {"The node ", quoted(textOf(node.name)), " is drawn without ", what, "."});
    return {};
}

dvec3 GeometryReader::originOf(ufbx_vec3_list points, const ufbx_node& node) {
    Box bounds;
    bool isFinite = true;
    for (const ufbx_vec3& point : points) {
        if (isUsable(vectorOf(point))) bounds.add(vectorOf(point));
        else isFinite = false;
    }
    if (!isFinite) {
        warnings_->add(ErrorCode::invalidModel,
                       {"The node ", quoted(textOf(node.name)),
                        " has positions that are not finite or are beyond 1e30, which are read as 0."});
    }
    return recenterer_.originFor(bounds);
}

Result<GeometryReader::Primitives> GeometryReader::convertMesh(const ufbx_mesh& mesh, const ufbx_node& node) {
    FWGL_TRY(file_->charge(static_cast<double>(mesh.num_vertices + mesh.num_indices) * sizeof(uint32_t)));
    FWGL_LET(groups, groupFaces(mesh));
    if (groups.empty()) return Primitives();
    if (mesh.cache_deformers.count > 0) leaveOut(node, "the animation in its vertex cache");

    FWGL_LET(skin, skins_->read(mesh, node));
    const dvec3 center = originOf(mesh.vertices, node);
    // A skinned mesh ignores its node's position.
    const dvec3 origin = skin.skin ? dvec3(0) : center;
    Welder welder(*file_, mesh, origin);
    std::vector<MeshPart> parts;
    for (const FaceGroup& group : groups) {
        FWGL_LET(binding, materials_.read(materialIn(node, group.materialSlot), mesh.from_tessellated_nurbs));
        FWGL_TRY(file_->charge(sizeof(MeshRecord) + sizeof(MeshPart)));
        FWGL_LET(part, welder.weld(group, *binding));
        FWGL_TRY(addWeights(skin, part));
        if (!part.data.indices.empty()) parts.push_back(std::move(part));
    }
    FWGL_TRY(addMorphTargets(*file_, mesh, parts));
    Primitives primitives;
    primitives.reserve(parts.size());
    for (MeshPart& part : parts)
        primitives.push_back({recordOf(std::move(part.data)), part.materialSlot, nullptr, origin, skin.skin});
    return primitives;
}

Result<GeometryReader::Primitives> GeometryReader::convertLine(const ufbx_line_curve& line, const ufbx_node& node) {
    FWGL_TRY(limits::checkVertexCount(line.control_points.count));
    FWGL_TRY(file_->charge(static_cast<double>(line.control_points.count + line.point_indices.count) * sizeof(Vertex)));
    const dvec3 origin = originOf(line.control_points, node);
    MeshData data{.topology = Topology::lines};
    for (const ufbx_vec3& point : line.control_points) {
        const dvec3 position = vectorOf(point) - origin;
        if (!data.vertices.push({isUsable(position) ? position : dvec3(0)})) return outOfMemory();
    }
    for (const ufbx_line_segment& run : line.segments) {
        // ufbx counts a run's last point as the next run's first.
        const size_t first = size_t{run.index_begin} + (&run == line.segments.begin() ? 0 : 1);
        const size_t end = std::min(size_t{run.index_begin} + run.num_indices + 1, line.point_indices.count);
        for (size_t i = first; i + 1 < end; ++i) {
            const std::array ends{line.point_indices[i], line.point_indices[i + 1]};
            if (std::max(ends[0], ends[1]) >= data.vertices.size())
                return fail(ErrorCode::invalidModel, {"A line uses a point that it does not have."});
            if (!data.indices.append(ends)) return outOfMemory();
        }
    }
    if (data.indices.empty()) return Primitives();
    return Primitives{{recordOf(std::move(data)), 0, nullptr, origin}};
}

Result<GeometryReader::Primitives> GeometryReader::convertCurve(const ufbx_nurbs_curve& curve, const ufbx_node& node) {
    FWGL_TRY(file_->charge(workOf(curve.basis, segmentsPerCurveSpan) * curve.basis.order));
    ufbx_tessellate_curve_opts options{};
    options.temp_allocator = options.result_allocator = file_->allocator();
    options.span_subdivision = segmentsPerCurveSpan;
    ufbx_error error{};
    const std::unique_ptr<ufbx_line_curve, decltype(&ufbx_free_line_curve)> line(
        ufbx_tessellate_nurbs_curve(&curve, &options, &error), ufbx_free_line_curve);
    if (line) return convertLine(*line, node);
    if (error.type == UFBX_ERROR_BAD_NURBS) return leaveOut(node, "its NURBS curve, which is not valid");
    return explain(error);
}

Result<GeometryReader::Primitives> GeometryReader::convertSurface(const ufbx_nurbs_surface& surface,
                                                                  const ufbx_node& node) {
    constexpr std::string_view invalid = "its NURBS surface, which is not valid";
    // ufbx reads out of bounds if a surface's knots leave it no width.
    if (std::min(surface.basis_u.spans.count, surface.basis_v.spans.count) < 2) return leaveOut(node, invalid);
    FWGL_TRY(file_->charge(workOf(surface.basis_u, segmentsPerSurfaceSpan) *
                           workOf(surface.basis_v, segmentsPerSurfaceSpan)));
    ufbx_tessellate_surface_opts options{};
    options.temp_allocator = options.result_allocator = file_->allocator();
    options.span_subdivision_u = options.span_subdivision_v = segmentsPerSurfaceSpan;
    options.skip_mesh_parts = true;
    ufbx_error error{};
    const std::unique_ptr<ufbx_mesh, decltype(&ufbx_free_mesh)> mesh(
        ufbx_tessellate_nurbs_surface(&surface, &options, &error), ufbx_free_mesh);
    if (!mesh && error.type == UFBX_ERROR_BAD_NURBS) return leaveOut(node, invalid);
    if (!mesh) return explain(error);
    // ufbx gives the surface's parameters, but a texture covers it once whatever its knots are.
    for (ufbx_vec2& uv : mesh->vertex_uv.values) {
        uv.x = (uv.x - surface.basis_u.t_min) / (surface.basis_u.t_max - surface.basis_u.t_min);
        uv.y = (uv.y - surface.basis_v.t_min) / (surface.basis_v.t_max - surface.basis_v.t_min);
    }
    return convertMesh(*mesh, node);
}

Result<GeometryReader::Primitives> GeometryReader::convert(const ufbx_element& attribute, const ufbx_node& node) {
    switch (attribute.type) {
    case UFBX_ELEMENT_MESH: return convertMesh(*ufbx_as_mesh(&attribute), node);
    case UFBX_ELEMENT_LINE_CURVE: return convertLine(*ufbx_as_line_curve(&attribute), node);
    case UFBX_ELEMENT_NURBS_CURVE: return convertCurve(*ufbx_as_nurbs_curve(&attribute), node);
    case UFBX_ELEMENT_NURBS_SURFACE: return convertSurface(*ufbx_as_nurbs_surface(&attribute), node);
    case UFBX_ELEMENT_NURBS_TRIM_SURFACE: return leaveOut(node, "its trimmed NURBS surface");
    case UFBX_ELEMENT_PROCEDURAL_GEOMETRY: return leaveOut(node, "its procedural geometry");
    default: return Primitives();
    }
}

Result<std::string> GeometryReader::layoutOf(const ufbx_node& node) {
    std::string layout;
    for (size_t slot = 0; node.mesh && slot < node.materials.count; ++slot) {
        if (node.mesh->instances.count == 1) break;
        FWGL_LET(binding, materials_.read(node.materials[slot]));
        const bool usesFirstSet = std::ranges::all_of(binding->uvSets, &std::string_view::empty);
        if (usesFirstSet && !binding->hasNormalMap) continue;
        layout += concat({slot, binding->hasNormalMap ? "+" : "-"});
        for (const std::string_view name : binding->uvSets) layout += concat({name, "\n"});
    }
    FWGL_TRY(file_->charge(static_cast<double>(layout.size() + node.materials.count)));
    return layout;
}

Result<std::vector<Primitive>> GeometryReader::read(const ufbx_node& node) {
    Primitives all;
    FWGL_LET(layout, layoutOf(node));
    for (const ufbx_element* attribute : node.all_attribs) {
        auto known = converted_.find({attribute, layout});
        if (known == converted_.end()) {
            FWGL_LET(primitives, convert(*attribute, node));
            known = converted_.emplace(std::pair(attribute, layout), std::move(primitives)).first;
        }
        FWGL_TRY(file_->charge(static_cast<double>(known->second.size()) * sizeof(Primitive)));
        for (Primitive primitive : known->second) {
            primitive.source = attribute;
            primitive.material = materialIn(node, primitive.materialSlot);
            // Nothing says which side of a NURBS surface is meant to be seen.
            FWGL_LET(binding, materials_.read(primitive.material, attribute->type == UFBX_ELEMENT_NURBS_SURFACE));
            primitive.binding = binding;
            all.push_back(std::move(primitive));
        }
    }
    return all;
}

} // namespace fwgl::fbx
