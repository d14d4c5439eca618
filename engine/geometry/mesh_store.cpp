#include "geometry/mesh_store.hpp"

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/simd.hpp"
#include "geometry/mesh_update.hpp"

namespace fwgl {
namespace {

using namespace simd;
using Bits4 = uint32_t __attribute__((vector_size(16)));

bool isSame(const MeshData& a, const MeshData& b) {
    bool same = a.topology == b.topology;
    forEachArray(a, b, [&](const auto& x, const auto& y) { same = same && asText(x.bytes()) == asText(y.bytes()); });
    return same;
}

Bits4 mixHash(Bits4 hash, Bits4 more) { return ((hash << 5) + (hash >> 3) + hash) ^ more; }

/// Computes the bounds, hash and translucency in a single pass, which dominates the loading of a large mesh. False if a
/// number is not usable, or an index is out of range.
[[gnu::noinline]] bool analyze(Mesh& mesh) {
    const MeshData& data = mesh.data;
    const Float4 largest = splat(static_cast<float>(largestNumber));
    Float4 low = largest;
    Float4 high = -largest;
    Int4 usable = ~Int4{};
    Bits4 hash{};
    uint32_t colors = 0;
    uint32_t commonBits = UINT32_MAX;
    for (const Vertex& vertex : data.vertices) {
        const Float4 front = load(&vertex.position);
        const Float4 back = load(&vertex.normal.y);
        low = min(low, front);
        high = max(high, front);
        usable &= (abs(front) <= largest) & (abs(back) <= largest);
        hash = mixHash(hash, std::bit_cast<Bits4>(front)) + std::bit_cast<Bits4>(back);
        colors = (colors * 31) + std::bit_cast<uint32_t>(vertex.color);
        commonBits &= std::bit_cast<uint32_t>(vertex.color);
    }
    Bits4 highest{};
    for (size_t i = 0; i < data.indices.size(); i += 4) {
        Bits4 four{};
        if (i + 4 <= data.indices.size()) std::memcpy(&four, &data.indices[i], sizeof four);
        else
            for (size_t k = i; k < data.indices.size(); ++k) four = Bits4{data.indices[k], four[0], four[1], 0};
        highest = highest < four ? four : highest;
        hash = mixHash(hash, four);
    }
    mesh.bounds = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    mesh.hasVertexColors = commonBits != UINT32_MAX;
    mesh.hasTranslucentVertices = std::bit_cast<decltype(Vertex::color)>(commonBits)[3] != UINT8_MAX;
    mesh.hash = hashValue(hash) + colors + hashBytes(data.morphs.bytes());
    return !any(~usable) && std::max({highest[0], highest[1], highest[2], highest[3]}) < data.vertices.size();
}

bool hasConsistentSizes(const MeshData& mesh) {
    const size_t count = mesh.vertices.size();
    const auto fits = [&](size_t size) { return size == 0 || size == count; };
    return count > 0 && !mesh.indices.empty() && mesh.indices.size() % cornersOf(mesh.topology) == 0 &&
           fits(mesh.tangents.size()) && fits(mesh.secondUvs.size()) && fits(mesh.influences.size()) &&
           fits(mesh.secondInfluences.size()) && mesh.secondInfluences.size() <= mesh.influences.size() &&
           mesh.morphs.size() % count == 0;
}

} // namespace

Result<Slot> MeshStore::acquire(MeshData data) {
    FWGL_TRY(limits::checkVertexCount(data.vertices.size()));
    Mesh mesh{std::move(data)};
    if (!hasConsistentSizes(mesh.data) || !analyze(mesh)) {
        return fail(
            ErrorCode::invalidModel,
            {"A mesh has a number that is not finite or is beyond 1e30, or an index or a list that does not fit its vertices."});
    }
    const Slot existing = index_.find(
        mesh.hash, [&](Slot slot) { return !meshes_[slot].descriptor && isSame(meshes_[slot].data, mesh.data); });
    if (!existing) return add(std::move(mesh));
    retain(existing);
    return existing;
}

Result<Slot> MeshStore::acquire(const PrimitiveDescriptor& descriptor) {
    const size_t hash = hashValue(descriptor);
    if (const Slot existing = index_.find(hash, [&](Slot slot) { return meshes_[slot].descriptor == descriptor; })) {
        retain(existing);
        return existing;
    }
    FWGL_LET(data, makePrimitive(descriptor));
    Mesh mesh{.data = std::move(data), .descriptor = descriptor};
    analyze(mesh);
    mesh.hash = hash;
    return add(std::move(mesh));
}

/// Backends follow only the vertices and the indices, so a change to any other list takes a new mesh.
[[gnu::cold]] Result<Slot> MeshStore::dynamicFor(Slot slot, const MeshUpdate& update, Topology topology) {
    MeshData copy{.topology = topology};
    if (slot) {
        const MeshData& mesh = meshes_[slot].data;
        if (!mesh.influences.empty() || !mesh.morphs.empty()) {
            return invalid(
                {"A mesh with a skin or morph targets cannot be updated. Make a new Mesh of its geometry()."});
        }
        const bool keepsTangents = !update.reshapes() && update.normals.empty() && update.uvs.empty();
        const bool keepsSecondUvs =
            update.secondUvs.empty() && (mesh.secondUvs.empty() || update.vertexCount(mesh) == mesh.vertices.size());
        if (mesh.isDynamic() && meshes_[slot].users == 1 && (keepsTangents || mesh.tangents.empty()) &&
            keepsSecondUvs) {
            retain(slot);
            return slot;
        }
        if (!copy.vertices.append(mesh.vertices) || !copy.indices.append(mesh.indices) ||
            !copy.secondUvs.append(mesh.secondUvs) || (keepsTangents && !copy.tangents.append(mesh.tangents)))
            return outOfMemory();
    }
    copy.changes.latest = nextStamp();
    FWGL_LET(added, meshes_.add(Mesh{std::move(copy)}));
    ++dynamicCount_;
    return added;
}

[[gnu::cold]] Result<Slot> MeshStore::update(Slot slot, const MeshUpdate& update, Topology topology) {
    FWGL_LET(dynamic, dynamicFor(slot, update, topology));
    Mesh& mesh = meshes_[dynamic];
    if (Status status = prepareUpdate(update, mesh.data, normalSums_); !status) {
        release(dynamic);
        return status;
    }
    MeshChanges& changes = mesh.data.changes;
    updated_ = changes.latest = nextStamp();
    if (writeUpdate(update, mesh.data)) mesh.bvh.clear();
    else if (update.setsPositions) mesh.bvh.markMoved();
    const bool hadVertexColors = mesh.hasVertexColors;
    analyze(mesh);
    if (mesh.hasVertexColors != hadVertexColors) changes.layout = updated_;
    if (topology == Topology::triangles && (update.reshapes() || !update.normals.empty()))
        writeNormals(update.normals, mesh, normalSums_);
    return dynamic;
}

void MeshStore::tidy() {
    if (dynamicCount_ > 0) return;
    staged_ = {};
    normalSums_ = {};
}

void MeshStore::retain(Slot slot) {
    if (slot) ++meshes_[slot].users;
}

void MeshStore::release(Slot slot) {
    if (!slot || --meshes_[slot].users > 0) return;
    if (!meshes_[slot].data.isDynamic()) index_.remove(meshes_[slot].hash, slot);
    else if (--dynamicCount_ == 0) tidy();
    meshes_.remove(slot);
}

Result<Slot> MeshStore::add(Mesh mesh) {
    FWGL_LET(slot, meshes_.add(std::move(mesh)));
    if (index_.add(meshes_[slot].hash, slot)) return slot;
    meshes_.remove(slot);
    return outOfMemory();
}

} // namespace fwgl
