#include "geometry/line_joints.hpp"

#include "core/hash.hpp"

namespace fwgl {
namespace {

/// A loop is a run of edges that each follow the one before, of which the last ends at the start of the first.
void markLoops(std::span<const uint32_t> edges, std::span<uint32_t> neighbors) {
    size_t first = 0;
    for (size_t start = 2; start < edges.size(); start += 2) {
        if (neighbors[start] != edges[start - 2]) first = start;
        if (start == first || neighbors[start + 1] != edges[first + 1]) continue;
        for (size_t end = first + 3; end < start; end += 2) {
            if (neighbors[end] == noNeighbor) neighbors[end] = edges[first] | loopStartFlag;
        }
        first = start + 2;
    }
}

} // namespace

Result<Buffer<uint32_t>> neighborsOf(const MeshData& mesh, std::span<const uint32_t> edges) {
    Buffer<uint32_t> neighbors;
    Buffer<uint64_t> keys;
    if (!neighbors.resizeUninitialized(edges.size()) || !keys.reserve(edges.size())) return outOfMemory();
    // Places are rounded, since a loop that is made with sines ends only nearly where it began.
    float largest = 1e-30F;
    for (const Vertex& vertex : mesh.vertices) {
        for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, std::abs(vertex.position[axis]));
    }
    const auto placeOf = [&](size_t end) {
        return glm::ivec3(glm::floor((mesh.vertices[edges[end]].position / largest * 0x1p21F) + 0.5F));
    };
    for (size_t end = 0; end < edges.size(); ++end) keys.pushReserved((uint64_t{hashValue(placeOf(end))} << 32) | end);
    std::ranges::sort(keys);
    for (size_t i = 0; i < keys.size(); ++i) {
        const auto end = static_cast<uint32_t>(keys[i]);
        const auto earlier = static_cast<uint32_t>(keys[i > 0 ? i - 1 : 0]);
        neighbors[end] = earlier / 2 < end / 2 && placeOf(earlier) == placeOf(end) ? edges[earlier ^ 1U] : noNeighbor;
    }
    markLoops(edges, neighbors);
    return neighbors;
}

} // namespace fwgl
