#pragma once

#include <array>
#include <span>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"
#include "core/tracked_buffer.hpp"

namespace fwgl {

/// Laid out as the GPU reads it. Texture coordinates start at the image's bottom left.
struct Vertex {
    vec3 position{0};
    vec3 normal{0};
    vec2 uv{0};
    std::array<uint8_t, 4> color{255, 255, 255, 255};
};
static_assert(sizeof(Vertex) == 36);

/// Four of the joints of a skin that move a vertex. All of the vertex's weights sum to 1.
struct Influence {
    std::array<uint16_t, 4> joints{};
    vec4 weights{0};
};

/// What a morph target at full weight adds to a vertex.
struct MorphDelta {
    vec3 position{0};
    vec3 normal{0};
};

enum class Topology : uint8_t { triangles, lines, points };

constexpr size_t cornersOf(Topology topology) { return 3 - static_cast<size_t>(topology); }

/// When each block of a dynamic mesh last changed, so that any number of copies can follow it.
struct MeshChanges {
    static constexpr size_t blockItems = 512;

    Stamp latest = 0; ///< 0 unless the mesh is dynamic.
    Stamp layout = 0; ///< When a count last changed, or whether it has vertex colours.
    Buffer<Stamp> vertices;
    Buffer<Stamp> indices;
};

/// Front faces have anticlockwise winding.
struct MeshData {
    Buffer<Vertex> vertices;
    Buffer<uint32_t> indices;
    Topology topology = Topology::triangles;
    /// Optional attributes. Each is empty, or has one item per vertex; `morphs` has one per vertex for each target.
    Buffer<vec4> tangents;
    Buffer<vec2> secondUvs;
    Buffer<Influence> influences;
    Buffer<MorphDelta> morphs;
    Buffer<Influence> secondInfluences; ///< For a mesh where more than four joints move some vertex.
    MeshChanges changes;

    /// Whether it is updated in place.
    [[nodiscard]] bool isDynamic() const { return changes.latest != 0; }
    [[nodiscard]] size_t triangleCount() const { return topology == Topology::triangles ? indices.size() / 3 : 0; }
};

/// Calls `visit` with each pair of corresponding arrays of two meshes.
void forEachArray(auto& a, auto& b, auto visit) {
    visit(a.vertices, b.vertices);
    visit(a.indices, b.indices);
    visit(a.tangents, b.tangents);
    visit(a.secondUvs, b.secondUvs);
    visit(a.influences, b.influences);
    visit(a.morphs, b.morphs);
    visit(a.secondInfluences, b.secondInfluences);
}

/// A mesh as users give it: flat lists of numbers, all but the positions optional.
struct MeshArrays {
    std::span<const double> positions;
    std::span<const double> indices;
    std::span<const double> normals;
    std::span<const double> uvs;
    std::span<const double> colors;
    std::span<const double> secondUvs;
    std::span<const double> sizes; ///< Of points.
};

/// A point is not lit, so one that has a size of its own keeps it in its normal's x. No real normal has this z.
constexpr float sizedPointMark = 2;

constexpr bool hasOwnSize(const Vertex& point) { return point.normal.z == sizedPointMark; }

/// Checks all but the indices, for this many vertices.
Status checkVertexLists(const MeshArrays& arrays, size_t count);
/// With none given, the vertices are taken in order.
Status checkIndices(std::span<const double> given, size_t vertices, Topology topology);

/// Checks the arrays. Without normals, triangles that share a vertex are shaded smoothly across it.
/// Without indices, lines that are `joined` are one polyline.
Result<MeshData> meshFromArrays(const MeshArrays& arrays, Topology topology, bool joined = false);

/// Gives a mesh the indices that it has if none are given. Vertices that are left over are not used.
[[nodiscard]] bool setImplicitIndices(MeshData& mesh, bool joined);
bool hasImplicitIndices(const MeshData& mesh, bool joined);
size_t implicitIndexCount(size_t vertices, Topology topology, bool joined);
uint32_t implicitIndex(const MeshData& mesh, bool joined, size_t i);

/// Gives each vertex whose normal is zero the area-weighted normal of its triangles.
Status fillNormals(std::span<Vertex> vertices, std::span<const uint32_t> triangles);

/// Checks that each number is usable, and names the first that is not.
Status checkNumbers(std::string_view name, std::span<const double> numbers);

/// The triangle's normal, with a length of twice its area.
dvec3 areaVector(const dvec3& a, const dvec3& b, const dvec3& c);

uint8_t toColorByte(double channel);

} // namespace fwgl
