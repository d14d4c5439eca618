#pragma once

#include <optional>

#include "core/hash_index.hpp"
#include "core/pool.hpp"
#include "geometry/box.hpp"
#include "geometry/bvh.hpp"
#include "geometry/primitives.hpp"

namespace fwgl {

/// Defined in scene/components/animation_interface.hpp.
struct DeformTable;
/// Defined in mesh_update.hpp.
struct MeshUpdate;

struct Mesh {
    MeshData data;
    Box bounds;
    bool hasVertexColors = false; ///< Other than opaque white.
    bool hasTranslucentVertices = false;
    std::optional<PrimitiveDescriptor> descriptor;
    size_t hash = 0;
    uint32_t users = 1;
    mutable Bvh bvh;                                  ///< Built when a ray is first cast at the mesh.
    mutable std::shared_ptr<DeformTable> deformTable; ///< Null until it is first skinned or morphed.
};

/// Reference-counted meshes. Equal geometry is stored once, which is what allows automatic instancing.
class MeshStore {
public:
    /// The caller must release the result. Data that could not be drawn safely is refused.
    Result<Slot> acquire(MeshData data);
    Result<Slot> acquire(const PrimitiveDescriptor& descriptor);

    /// Changes a mesh of which the caller holds one reference, or an empty one for slot 0. The result, which the caller
    /// must release, is a dynamic mesh: that one if nothing else uses it, or else a copy. It may have no indices.
    Result<Slot> update(Slot slot, const MeshUpdate& update, Topology topology);
    /// To finish what `update` has just done.
    Mesh& dynamicAt(Slot slot) { return meshes_[slot]; }
    /// When any mesh was last updated.
    [[nodiscard]] Stamp updated() const { return updated_; }
    /// For an update's lists. `tidy` frees it, unless there is a dynamic mesh.
    Buffer<double>& staged() { return staged_; }
    void tidy();

    /// These ignore slot 0.
    void retain(Slot slot);
    void release(Slot slot);

    const Mesh& operator[](Slot slot) const { return meshes_[slot]; }
    [[nodiscard]] const PoolSlots& slots() const { return meshes_; }

private:
    Result<Slot> add(Mesh mesh);
    Result<Slot> dynamicFor(Slot slot, const MeshUpdate& update, Topology topology);

    Pool<Mesh> meshes_;
    HashIndex index_; ///< Of all but the dynamic ones.
    uint32_t dynamicCount_ = 0;
    Stamp updated_ = 0;
    Buffer<double> staged_;
    Buffer<vec4> normalSums_;
};

} // namespace fwgl
