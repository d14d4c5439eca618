#include "geometry/mesh.hpp"

#include "core/limits.hpp"

namespace fwgl {
namespace {

Status checkList(std::string_view name, std::span<const double> list, size_t vertices, size_t width) {
    if (list.empty() || list.size() == vertices * width) return checkNumbers(name, list);
    return invalid({name, " has ", list.size(), " numbers, but ", vertices, " vertices need ", vertices * width, "."});
}

Status readIndices(std::span<const double> given, bool joined, MeshData& mesh) {
    if (joined && given.empty()) return setImplicitIndices(mesh, true) ? Status() : outOfMemory();
    FWGL_TRY(checkIndices(given, mesh.vertices.size(), mesh.topology));
    const size_t count = given.empty() ? mesh.vertices.size() : given.size();
    if (!mesh.indices.reserve(count)) return outOfMemory();
    for (uint32_t i = 0; i < count; ++i) mesh.indices.pushReserved(given.empty() ? i : static_cast<uint32_t>(given[i]));
    return {};
}

} // namespace

size_t implicitIndexCount(size_t vertices, Topology topology, bool joined) {
    // A polyline of one vertex is a line of no length.
    if (joined) return vertices < 2 ? vertices * 2 : (vertices - 1) * 2;
    return vertices - (vertices % cornersOf(topology));
}

uint32_t implicitIndex(const MeshData& mesh, bool joined, size_t i) {
    return static_cast<uint32_t>(joined ? std::min((i + 1) / 2, mesh.vertices.size() - 1) : i);
}

bool setImplicitIndices(MeshData& mesh, bool joined) {
    if (!mesh.indices.resizeUninitialized(implicitIndexCount(mesh.vertices.size(), mesh.topology, joined)))
        return false;
    for (size_t i = 0; i < mesh.indices.size(); ++i) mesh.indices[i] = implicitIndex(mesh, joined, i);
    return true;
}

bool hasImplicitIndices(const MeshData& mesh, bool joined) {
    size_t i = 0;
    return mesh.indices.size() == implicitIndexCount(mesh.vertices.size(), mesh.topology, joined) &&
           std::ranges::all_of(mesh.indices, [&](uint32_t index) { return index == implicitIndex(mesh, joined, i++); });
}

Status checkIndices(std::span<const double> given, size_t vertices, Topology topology) {
    if (vertices == 0 && !given.empty()) return invalid({"There are indices, but no positions for them."});
    const size_t count = given.empty() ? vertices : given.size();
    if (count % cornersOf(topology) != 0) {
        return invalid(
            {"There are ", count, given.empty() ? " vertices" : " indices", ", but each ",
             topology == Topology::lines ? "line takes two. For a polyline, set joined." : "triangle takes three."});
    }
    for (size_t i = 0; i < given.size(); ++i) {
        const double index = given[i];
        if (index < 0 || index >= static_cast<double>(vertices) || index != std::floor(index)) {
            return invalid({"indices[", i, "] is ", index, ", but the vertices are numbered 0 to ", vertices - 1, "."});
        }
    }
    return {};
}

Status checkVertexLists(const MeshArrays& arrays, size_t count) {
    if (arrays.positions.size() % 3 != 0) {
        return invalid({"positions has ", arrays.positions.size(), " numbers, but needs three for each vertex."});
    }
    FWGL_TRY(limits::checkVertexCount(count));
    FWGL_TRY(checkNumbers("positions", arrays.positions));
    FWGL_TRY(checkList("normals", arrays.normals, count, 3));
    FWGL_TRY(checkList("uvs", arrays.uvs, count, 2));
    FWGL_TRY(checkList("secondUvs", arrays.secondUvs, count, 2));
    FWGL_TRY(checkList("sizes", arrays.sizes, count, 1));
    for (size_t i = 0; i < arrays.sizes.size(); ++i) {
        if (arrays.sizes[i] < 0 || arrays.sizes[i] > 1024)
            return invalid({"sizes[", i, "] must be from 0 to 1024, not ", arrays.sizes[i], "."});
    }
    return checkList("colors", arrays.colors, count, arrays.colors.size() == count * 4 ? 4 : 3);
}

Status fillNormals(std::span<Vertex> vertices, std::span<const uint32_t> triangles) {
    Buffer<dvec3> sums;
    if (!sums.resize(vertices.size())) return outOfMemory();
    for (size_t i = 0; i < triangles.size(); i += 3) {
        const auto corner = [&](size_t k) { return vertices[triangles[i + k]].position; };
        const dvec3 area = areaVector(corner(0), corner(1), corner(2));
        for (size_t k = 0; k < 3; ++k) sums[triangles[i + k]] += area;
    }
    for (size_t i = 0; i < vertices.size(); ++i) {
        if (vertices[i].normal == vec3(0)) vertices[i].normal = normalizeOr(sums[i], {0, 1, 0});
    }
    return {};
}

Status checkNumbers(std::string_view name, std::span<const double> numbers) {
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (!isUsable(numbers[i]))
            return invalid({name, "[", i, "] is ", numbers[i], ", but must be a finite number", usableRangeText, "."});
    }
    return {};
}

dvec3 areaVector(const dvec3& a, const dvec3& b, const dvec3& c) { return glm::cross(b - a, c - a); }

uint8_t toColorByte(double channel) {
    return static_cast<uint8_t>(std::nearbyint(std::clamp(channel, 0.0, 1.0) * 255));
}

Result<MeshData> meshFromArrays(const MeshArrays& arrays, Topology topology, bool joined) {
    const size_t count = arrays.positions.size() / 3;
    FWGL_TRY(checkVertexLists(arrays, count));
    const size_t channels = arrays.colors.size() == count * 4 ? 4 : 3;

    MeshData mesh;
    mesh.topology = topology;
    if (!mesh.vertices.resize(count) || !mesh.secondUvs.resize(arrays.secondUvs.size() / 2)) return outOfMemory();
    FWGL_TRY(readIndices(arrays.indices, joined, mesh));
    for (size_t i = 0; i < arrays.sizes.size(); ++i) mesh.vertices[i].normal = {arrays.sizes[i], 0, sizedPointMark};
    const auto triple = [](std::span<const double> list, size_t i) {
        return vec3(list[i * 3], list[(i * 3) + 1], list[(i * 3) + 2]);
    };
    for (size_t i = 0; i < count; ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex.position = triple(arrays.positions, i);
        if (!arrays.normals.empty()) vertex.normal = triple(arrays.normals, i);
        if (!arrays.uvs.empty()) vertex.uv = vec2(arrays.uvs[i * 2], arrays.uvs[(i * 2) + 1]);
        if (!arrays.secondUvs.empty()) mesh.secondUvs[i] = vec2(arrays.secondUvs[i * 2], arrays.secondUvs[(i * 2) + 1]);
        for (size_t k = 0; k < channels && !arrays.colors.empty(); ++k) {
            vertex.color[k] = toColorByte(arrays.colors[(i * channels) + k]);
        }
    }
    if (topology != Topology::triangles) return mesh;
    if (arrays.normals.empty()) FWGL_TRY(fillNormals(mesh.vertices, mesh.indices));
    for (Vertex& vertex : mesh.vertices) {
        // A unit normal is left unchanged, so that a saved mesh reads back exactly.
        if (std::abs(glm::dot(vertex.normal, vertex.normal) - 1) > 1e-6F)
            vertex.normal = normalizeOr(vertex.normal, {0, 1, 0});
    }
    return mesh;
}

} // namespace fwgl
