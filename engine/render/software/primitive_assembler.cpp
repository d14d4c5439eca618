#include "render/software/primitive_assembler.hpp"

#include "geometry/edges.hpp"
#include "geometry/line_joints.hpp"
#include "render/software/labels.hpp"
#include "render/view/camera_matrices.hpp"

namespace fwgl::software {
namespace {

constexpr int planeCount = 6;
/// A guard band: lines and points have width, so those just outside the viewport may still show.
constexpr double guardBand = 3;

/// The signed distance to a clip plane, which is negative outside.
double distanceFrom(int plane, const dvec4& clip, double margin = 1) {
    return (clip.w * (plane < 4 ? margin : 1)) + (plane % 2 == 0 ? clip[plane / 2] : -clip[plane / 2]);
}

double distanceFrom(const vec4& plane, const ClipVertex& vertex) {
    return glm::dot(dvec4(plane), dvec4(vertex.at.position, 1));
}

uint32_t outcode(const dvec4& clip) {
    uint32_t planes = 0;
    for (int plane = 0; plane < planeCount; ++plane) planes |= distanceFrom(plane, clip) >= 0 ? 0 : 1U << plane;
    return planes;
}

/// Each plane adds at most one corner to a triangle, and rounding may add more.
struct Polygon {
    std::array<ClipVertex, 16> corners;
    size_t count = 0;

    void add(const ClipVertex& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

template <class Distance>
void clipPolygon(const Polygon& input, Distance distanceOf, Polygon& output) {
    output.count = 0;
    for (size_t i = 0; i < input.count; ++i) {
        const ClipVertex& from = input.corners[i];
        const ClipVertex& to = input.corners[(i + 1) % input.count];
        const double a = distanceOf(from);
        const double b = distanceOf(to);
        if (a >= 0) output.add(from);
        // Always interpolate from the inside vertex, so that triangles sharing an edge get the same point.
        if (a >= 0 && b < 0) output.add(interpolate(from, to, a / (a - b)));
        if (a < 0 && b >= 0) output.add(interpolate(to, from, b / (b - a)));
    }
}

} // namespace

ClipVertex interpolate(const ClipVertex& from, const ClipVertex& to, double t) {
    ClipVertex corner{glm::mix(from.clip, to.clip, t)};
    corner.at.add(from.at, static_cast<float>(1 - t));
    corner.at.add(to.at, static_cast<float>(t));
    return corner;
}

dvec3 toScreen(const dvec4& clip, const dvec2& size) {
    return ((dvec3(clip.x, -clip.y, clip.z) / clip.w) + 1.0) * dvec3(size, 1) / 2.0;
}

Status PrimitiveAssembler::submit(const Draw& draw, Faces faces) {
    const BatchKey& key = pass_->keyOf(draw);
    if (faces == Faces::ofMaterial) faces = key.doubleSided ? Faces::both : Faces::front;
    // Only a custom shader can position a material's copies.
    if (world_->assets.instanceCountOf(key.material) >= 0) return {};
    const PassSpace& passSpace = pass_->spaces[draw.space];
    const MeshData& mesh = world_->meshes[key.mesh.slot].data;
    const bool isLines = key.drawMode == DrawMode::hairlines || key.drawMode == DrawMode::wideLines;
    FWGL_TRY(surface_->useBatch(key));
    if (key.clipper) clipEquations_ = clipEquationsOf(*world_, *pass_, key);
    if (key.drawMode == DrawMode::label) return submitLabels(draw);
    FWGL_LET(edges, isLines ? edgesOf(mesh) : Buffer<uint32_t>());
    const bool hasJoints = key.drawMode == DrawMode::wideLines && key.alpha == AlphaClass::blended;
    FWGL_LET(neighbors, hasJoints ? neighborsOf(mesh, edges) : Buffer<uint32_t>());
    if (!corners_.resizeUninitialized(mesh.vertices.size())) return outOfMemory();
    for (uint32_t n = draw.first; n < draw.first + draw.count; ++n) {
        FWGL_LET(posed, world_->shownMesh(passSpace.space->rows[pass_->rows[n]].node));
        if (!transformVertices(passSpace, pass_->rows[n], posed->data)) continue;
        submitLines(passSpace.space->rows[pass_->rows[n]].node, edges, neighbors);
        for (size_t i = 0; key.drawMode == DrawMode::points && i < mesh.indices.size(); ++i)
            clipLine(corners_[mesh.indices[i]], corners_[mesh.indices[i]]);
        for (size_t i = 0; !isLines && i < mesh.triangleCount() * 3; i += 3) {
            clipTriangle({&corners_[mesh.indices[i]], &corners_[mesh.indices[i + 1]], &corners_[mesh.indices[i + 2]]},
                         key.mirrored != passSpace.mirrored, faces);
        }
    }
    return {};
}

void PrimitiveAssembler::submitLines(Slot node, std::span<const uint32_t> edges, std::span<const uint32_t> neighbors) {
    std::optional<DashWalker> walker;
    if (surface_->key().isDashed)
        walker.emplace(world_->drawStyles[world_->dataSlotOf(node)], surface_->frame().constants);
    for (; !edges.empty(); edges = edges.subspan(2)) {
        const ClipVertex& from = corners_[edges[0]];
        const ClipVertex& to = corners_[edges[1]];
        surface_->dashes = walker ? walker->next(edges.first<2>(), from.clip, to.clip) : SegmentDashes();
        if (!neighbors.empty()) findNeighbors(edges.first(2), neighbors.last(edges.size()).first(2));
        clipLine(from, to);
    }
    sink_->setNeighbors({});
}

Status PrimitiveAssembler::submitLabels(const Draw& draw) {
    const PassSpace& passSpace = pass_->spaces[draw.space];
    surface_->labels = world_->labels.get();
    for (uint32_t n = draw.first; n < draw.first + draw.count; ++n) {
        if (!buildLabelMesh(*world_, passSpace.space->rows[pass_->rows[n]].node, labelMesh_) ||
            !corners_.resizeUninitialized(labelMesh_.vertices.size()))
            return outOfMemory();
        if (!transformVertices(passSpace, pass_->rows[n], labelMesh_)) continue;
        const Buffer<uint32_t>& indices = labelMesh_.indices;
        for (size_t i = 0; i < indices.size(); i += 3)
            clipTriangle({&corners_[indices[i]], &corners_[indices[i + 1]], &corners_[indices[i + 2]]}, false,
                         Faces::both);
    }
    return {};
}

bool PrimitiveAssembler::transformVertices(const PassSpace& passSpace, uint32_t row, const MeshData& mesh) {
    const BatchKey& key = surface_->key();
    const InstanceData& instance = passSpace.space->instances[row];
    surface_->useObject(instance);
    dmat4 toEye = multiply(passSpace.toEye, matrixOf(passSpace.space->matrices[row]));
    const dmat3 ownAxes(toEye);
    if (key.drawMode >= DrawMode::sprite) {
        const dvec2 scale = billboardScale(key, instance, toEye, surface_->frame().constants);
        toEye = {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, toEye[3]};
        const ClipVertex anchor{projection_ * toEye[3], {.position = toEye[3], .color = instance.color}};
        const DrawStyle& style = world_->drawStyles[world_->dataSlotOf(passSpace.space->rows[row].node)];
        if (key.drawMode == DrawMode::label && sink_->label(style, anchor, isCutAway(anchor) ? 0 : scale.y))
            return false;
    } else {
        for (int i = 0; i < 3; ++i) toEye[i] *= instance.size[i];
    }
    const dmat3 axes(toEye);
    const float handedness = key.mirrored != passSpace.mirrored ? -1 : 1;
    const dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vertex& vertex = mesh.vertices[i];
        const dvec4 point = toEye * dvec4(vertex.position, 1);
        const vec4 tangent = mesh.tangents.empty() ? vec4(0) : mesh.tangents[i];
        corners_[i] = {projection_ * point,
                       {.position = point,
                        .normal = vec3(normalizeOr(cofactors * dvec3(vertex.normal), dvec3(0))) * handedness,
                        .color = vec4(vertex.color[0], vertex.color[1], vertex.color[2], vertex.color[3]) / 255.0F,
                        .uvs = vec4(vertex.uv, mesh.secondUvs.empty() ? vertex.uv : mesh.secondUvs[i]),
                        .tangent = vec4(axes * dvec3(tangent), tangent.w * handedness),
                        .localNormal = vertex.normal}};
        if (surface_->isGlass()) {
            const vec3& size = instance.size;
            const dvec3 own = vertex.normal * vec3(size.y * size.z, size.z * size.x, size.x * size.y);
            corners_[i].at.thicknessScale =
                std::abs(glm::dot(corners_[i].at.normal, vec3(ownAxes * normalizeOr(own, dvec3(0)))));
        }
        surface_->shadeVertex(corners_[i].at);
    }
    return true;
}

void PrimitiveAssembler::clipTriangle(const std::array<const ClipVertex*, 3>& corners, bool isMirrored, Faces faces) {
    const auto& [a, b, c] = corners;
    const std::array outside = {outcode(a->clip), outcode(b->clip), outcode(c->clip)};
    if ((outside[0] & outside[1] & outside[2]) != 0) return;
    const auto flatten = [](const ClipVertex* corner) { return dvec3(corner->clip.x, corner->clip.y, corner->clip.w); };
    const double winding = glm::dot(flatten(a), glm::cross(flatten(b), flatten(c)));
    const bool isFront = (winding > 0) != isMirrored;
    if (!(std::abs(winding) > 0) || faces == (isFront ? Faces::back : Faces::front)) return;
    const dvec3 normal = normalizeOr(areaVector(a->at.position, b->at.position, c->at.position), {0, 0, 1});
    const Fragment flat{.faceNormal = winding > 0 ? normal : -normal, .isFront = isFront};
    const uint32_t crossed = outside[0] | outside[1] | outside[2];
    const bool isCut = isCutAway(*a) || isCutAway(*b) || isCutAway(*c);
    if (crossed == 0 && !isCut) {
        sink_->polygon(std::array{*a, *b, *c}, corners, flat);
        return;
    }
    std::array<Polygon, 2> polygons{Polygon{{*a, *b, *c}, 3}};
    size_t latest = 0;
    // Sutherland-Hodgman clipping. The near plane goes first, so that no vertex is behind the eye for the others.
    for (int i = 0; i < planeCount; ++i) {
        const int plane = (i + 4) % planeCount;
        if ((crossed >> plane & 1U) == 0) continue;
        clipPolygon(
            polygons[latest], [&](const ClipVertex& at) { return distanceFrom(plane, at.clip); }, polygons[1 - latest]);
        latest = 1 - latest;
    }
    for (const vec4& plane : clipPlanes()) {
        clipPolygon(
            polygons[latest], [&](const ClipVertex& at) { return distanceFrom(plane, at); }, polygons[1 - latest]);
        latest = 1 - latest;
    }
    if (polygons[latest].count >= 3)
        sink_->polygon(std::span(polygons[latest].corners).first(polygons[latest].count), corners, flat);
}

bool PrimitiveAssembler::isCutAway(const ClipVertex& vertex) const {
    return std::ranges::any_of(clipPlanes(), [&](const vec4& plane) { return distanceFrom(plane, vertex) < 0; });
}

void PrimitiveAssembler::findNeighbors(std::span<const uint32_t> ends, std::span<const uint32_t> farEnds) {
    constexpr int nearPlane = 4;
    std::array<std::array<dvec4, 2>, 2> lines{};
    size_t count = 0;
    for (size_t i = 0; i < ends.size(); ++i) {
        if (farEnds[i] == noNeighbor) continue;
        const dvec4& far = corners_[farEnds[i] & ~loopStartFlag].clip;
        const dvec4& joint = (farEnds[i] & loopStartFlag) != 0 ? far : corners_[ends[i]].clip;
        const double a = distanceFrom(nearPlane, joint);
        if (a < 0) continue;
        const double b = distanceFrom(nearPlane, far);
        lines[count++] = {joint, b < 0 ? glm::mix(joint, far, a / (a - b)) : far};
    }
    sink_->setNeighbors(std::span(lines).first(count));
}

void PrimitiveAssembler::clipLine(ClipVertex from, ClipVertex to) {
    for (const vec4& plane : clipPlanes()) {
        const double a = distanceFrom(plane, from);
        const double b = distanceFrom(plane, to);
        if (a < 0 && b < 0) return;
        if (a < 0 || b < 0) (a < 0 ? from : to) = interpolate(from, to, a / (a - b));
    }
    for (int plane = planeCount; plane-- > 0;) {
        const double a = distanceFrom(plane, from.clip, guardBand);
        const double b = distanceFrom(plane, to.clip, guardBand);
        if (!(a >= 0) && !(b >= 0)) return;
        if (a < 0 || b < 0) (a < 0 ? from : to) = interpolate(from, to, a / (a - b));
    }
    sink_->line(from, to);
}

} // namespace fwgl::software
