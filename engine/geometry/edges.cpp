#include "geometry/edges.hpp"

namespace fwgl {

Result<Buffer<uint32_t>> edgesOf(const MeshData& mesh) {
    Buffer<uint32_t> edges;
    if (mesh.topology == Topology::lines) {
        if (!edges.append(mesh.indices)) return outOfMemory();
        return edges;
    }
    Buffer<uint64_t> keys;
    if (!keys.reserve(mesh.indices.size()) || !edges.reserve(mesh.indices.size() * 2)) return outOfMemory();
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        const auto [low, high] = std::minmax(mesh.indices[i], mesh.indices[i % 3 == 2 ? i - 2 : i + 1]);
        keys.pushReserved((uint64_t{low} << 32) | high);
    }
    std::ranges::sort(keys);
    keys.truncate(keys.size() - std::ranges::unique(keys).size());
    for (const uint64_t key : keys) {
        edges.pushReserved(static_cast<uint32_t>(key >> 32));
        edges.pushReserved(static_cast<uint32_t>(key));
    }
    return edges;
}

} // namespace fwgl
