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

    /// These ignore slot 0.
    void retain(Slot slot);
    void release(Slot slot);

    const Mesh& operator[](Slot slot) const { return meshes_[slot]; }
    [[nodiscard]] const PoolSlots& slots() const { return meshes_; }

private:
    Result<Slot> add(Mesh mesh);

    Pool<Mesh> meshes_;
    HashIndex index_;
};

} // namespace fwgl
