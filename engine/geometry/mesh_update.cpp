#include "geometry/mesh_update.hpp"

#include <cstddef>

#include "core/simd.hpp"

namespace fwgl {
namespace {

using namespace simd;

/// Whether the vertices were taken in order, or are all gone, so that the indices follow their count.
bool renumbers(const MeshUpdate& update, const MeshData& mesh) {
    const size_t count = update.vertexCount(mesh);
    return !update.setsIndices && count != mesh.vertices.size() &&
           (count == 0 || hasImplicitIndices(mesh, update.joined));
}

size_t blocksOf(size_t items) { return (items + MeshChanges::blockItems - 1) / MeshChanges::blockItems; }

/// `write(i)` stores item i, and returns the bits in which it differs from what was there.
void writeBlocks(size_t count, Buffer<Stamp>& stamps, Stamp now, auto write) {
    for (size_t first = 0; first < count; first += MeshChanges::blockItems) {
        const size_t end = std::min(first + MeshChanges::blockItems, count);
        uint32_t difference = 0;
        for (size_t i = first; i < end; ++i) difference |= write(i);
        if (difference != 0) stamps[first / MeshChanges::blockItems] = now;
    }
}

uint32_t replace(float& number, double with) {
    const auto next = static_cast<float>(with);
    return std::bit_cast<uint32_t>(std::exchange(number, next)) ^ std::bit_cast<uint32_t>(next);
}

/// New items count as changed, whatever they hold. There must be room for them.
template <class T>
void resizeTracked(Buffer<T>& items, size_t count, Buffer<Stamp>& stamps, Stamp now) {
    const size_t before = items.size();
    if (!items.resize(count) || !stamps.resize(blocksOf(count)) || count <= before) return;
    std::fill(&stamps[before / MeshChanges::blockItems], stamps.end(), now);
}

/// `scale` keeps the products within a float's range.
void sumAreaVectors(const MeshData& mesh, float scale, vec4* sums) {
    const Vertex* vertices = mesh.vertices.data();
    // The fourth lane is whatever follows a position.
    const Float4 factor = {scale, scale, scale, 0};
    for (const uint32_t *corner = mesh.indices.begin(), *end = mesh.indices.end(); corner != end; corner += 3) {
        const uint32_t a = corner[0];
        const uint32_t b = corner[1];
        const uint32_t c = corner[2];
        const Float4 first = load(&vertices[a]);
        const Float4 u = (load(&vertices[b]) - first) * factor;
        const Float4 v = (load(&vertices[c]) - first) * factor;
        const Float4 area = shuffle<1, 2, 0, 3>((u * shuffle<1, 2, 0, 3>(v)) - (shuffle<1, 2, 0, 3>(u) * v));
        store(&sums[a], load(&sums[a]) + area);
        store(&sums[b], load(&sums[b]) + area);
        store(&sums[c], load(&sums[c]) + area);
    }
}

} // namespace

Status prepareUpdate(const MeshUpdate& update, MeshData& mesh, Buffer<vec4>& normals) {
    const size_t count = update.vertexCount(mesh);
    FWGL_TRY(checkVertexLists(update, count));
    size_t indices = update.setsIndices ? update.indices.size() : mesh.indices.size();
    if (renumbers(update, mesh)) {
        indices = implicitIndexCount(count, mesh.topology, update.joined);
        if (!update.joined) FWGL_TRY(checkIndices({}, count, mesh.topology));
    } else if (!update.indices.empty()) {
        FWGL_TRY(checkIndices(update.indices, count, mesh.topology));
    } else if (count < mesh.vertices.size() && indices > 0 && std::ranges::max(mesh.indices) >= count) {
        return invalid({"Its indices name more than the ", count, " vertices that are left, so give new indices too."});
    }
    MeshChanges& changes = mesh.changes;
    const bool fits = mesh.vertices.reserve(count) && mesh.indices.reserve(indices) &&
                      changes.vertices.reserve(blocksOf(count)) && changes.indices.reserve(blocksOf(indices)) &&
                      (mesh.topology != Topology::triangles || normals.reserve(count)) &&
                      ((mesh.secondUvs.empty() && update.secondUvs.empty()) || mesh.secondUvs.reserve(count));
    return fits ? Status() : outOfMemory();
}

bool writeUpdate(const MeshUpdate& update, MeshData& mesh) {
    MeshChanges& changes = mesh.changes;
    const Stamp now = changes.latest;
    const size_t count = update.vertexCount(mesh);
    const bool isRenumbered = renumbers(update, mesh);
    size_t indices = update.setsIndices ? update.indices.size() : mesh.indices.size();
    if (isRenumbered) indices = implicitIndexCount(count, mesh.topology, update.joined);
    uint32_t reconnected = indices ^ mesh.indices.size();
    if (reconnected != 0 || count != mesh.vertices.size()) changes.layout = now;
    resizeTracked(mesh.vertices, count, changes.vertices, now);
    resizeTracked(mesh.indices, indices, changes.indices, now);

    writeBlocks(isRenumbered || update.setsIndices ? indices : 0, changes.indices, now, [&](size_t i) {
        const auto index =
            isRenumbered ? implicitIndex(mesh, update.joined, i) : static_cast<uint32_t>(update.indices[i]);
        const uint32_t difference = std::exchange(mesh.indices[i], index) ^ index;
        reconnected |= difference;
        return difference;
    });
    Vertex* vertices = mesh.vertices.data();
    writeBlocks(update.positions.size() / 3, changes.vertices, now, [&](size_t i) {
        const double* from = &update.positions[i * 3];
        vec3& to = vertices[i].position;
        return replace(to.x, from[0]) | replace(to.y, from[1]) | replace(to.z, from[2]);
    });
    writeBlocks(update.uvs.size() / 2, changes.vertices, now, [&](size_t i) {
        return replace(vertices[i].uv.x, update.uvs[i * 2]) | replace(vertices[i].uv.y, update.uvs[(i * 2) + 1]);
    });
    writeBlocks(update.sizes.size(), changes.vertices, now, [&](size_t i) {
        return replace(vertices[i].normal.x, update.sizes[i]) | replace(vertices[i].normal.z, sizedPointMark);
    });
    const size_t channels = update.colors.size() == count * 4 ? 4 : 3;
    writeBlocks(update.colors.size() / channels, changes.vertices, now, [&](size_t i) {
        auto color = Vertex().color;
        for (size_t k = 0; k < channels; ++k) color[k] = toColorByte(update.colors[(i * channels) + k]);
        return std::bit_cast<uint32_t>(std::exchange(vertices[i].color, color)) ^ std::bit_cast<uint32_t>(color);
    });
    if ((!mesh.secondUvs.empty() || !update.secondUvs.empty()) && mesh.secondUvs.resize(count)) {
        for (size_t i = 0; i < update.secondUvs.size(); i += 2)
            mesh.secondUvs[i / 2] = vec2(update.secondUvs[i], update.secondUvs[i + 1]);
    }
    return reconnected != 0;
}

void writeNormals(std::span<const double> given, Mesh& mesh, Buffer<vec4>& sums) {
    MeshData& data = mesh.data;
    if (data.vertices.empty() || !sums.resizeUninitialized(data.vertices.size())) return;
    if (given.empty()) {
        std::memset(static_cast<void*>(sums.data()), 0, sums.bytes().size());
        const dvec3 half = mesh.bounds.halfSize();
        sumAreaVectors(data, static_cast<float>(1 / std::max({half.x, half.y, half.z, 1e-30})), sums.data());
    }
    for (size_t i = 0; i < given.size(); i += 3) sums[i / 3] = vec4(given[i], given[i + 1], given[i + 2], 0);
    writeBlocks(sums.size(), data.changes.vertices, data.changes.latest, [&](size_t i) {
        const dvec3 sum(sums[i]);
        const double square = (sum.x * sum.x) + (sum.y * sum.y) + (sum.z * sum.z);
        // A unit normal is left unchanged, so that what was read from a mesh goes back exactly.
        const double scale = std::abs(square - 1) < 1e-6 ? 1 : 1 / std::sqrt(square);
        const dvec3 unit = square > 0 ? sum * scale : dvec3(0, 1, 0);
        vec3& to = data.vertices[i].normal;
        return replace(to.x, unit.x) | replace(to.y, unit.y) | replace(to.z, unit.z);
    });
}

} // namespace fwgl
