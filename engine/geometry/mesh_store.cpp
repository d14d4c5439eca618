#include "geometry/mesh_store.hpp"

#include "core/hash.hpp"

namespace fwgl {
namespace {

bool sameBytes(std::span<const std::byte> a, std::span<const std::byte> b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

} // namespace

Result<Slot> MeshStore::acquire(MeshData data) {
    const size_t hash = hashBytes(data.vertices.bytes()) + hashBytes(data.indices.bytes());
    const Slot twin = index_.find(hash, [&](Slot slot) {
        const MeshData& other = meshes_[slot].data;
        return other.topology == data.topology && sameBytes(other.vertices.bytes(), data.vertices.bytes()) &&
               sameBytes(other.indices.bytes(), data.indices.bytes());
    });
    if (!twin) return add(std::move(data), hash);
    retain(twin);
    return twin;
}

Result<Slot> MeshStore::acquire(const Recipe& recipe) {
    const size_t hash = hashValue(recipe);
    if (const Slot twin = index_.find(hash, [&](Slot slot) { return meshes_[slot].recipe == recipe; })) {
        retain(twin);
        return twin;
    }
    FWGL_LET(data, makePrimitive(recipe));
    FWGL_LET(slot, add(std::move(data), hash));
    meshes_[slot].recipe = recipe;
    return slot;
}

void MeshStore::retain(Slot slot) {
    if (slot) ++meshes_[slot].users;
}

void MeshStore::release(Slot slot) {
    if (!slot || --meshes_[slot].users > 0) return;
    index_.remove(meshes_[slot].hash, slot);
    meshes_.remove(slot);
}

Result<Slot> MeshStore::add(MeshData data, size_t hash) {
    FWGL_LET(slot, meshes_.add());
    if (!index_.add(hash, slot)) {
        meshes_.remove(slot);
        return outOfMemory();
    }
    Mesh& mesh = meshes_[slot];
    mesh.data = std::move(data);
    mesh.hash = hash;
    for (const Vertex& vertex : mesh.data.vertices) {
        mesh.bounds.add(vertex.position);
        mesh.hasTranslucentVertices |= vertex.color[3] != UINT8_MAX;
    }
    return slot;
}

} // namespace fwgl
