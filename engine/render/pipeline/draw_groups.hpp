// Groups a pass's draws by the program and the state that they need.
#pragma once

#include "render/pipeline/shader_key.hpp"

namespace fwgl {

/// The texture that gives a group its base colour.
struct BaseTexture {
    Slot image = 0;
    SamplerState sampling;
    Slot transform = 0; ///< The texture whose UV transform applies, or 0 for each object's own.
    uint32_t face = 0;  ///< The CubeFace, if the key `isOneFace`.
};

/// Neighbouring draws that differ only in their meshes, so that one multi-draw call can submit them all.
struct DrawGroup {
    uint32_t first = 0;
    uint32_t end = 0;
    Slot material = 0; ///< Unless the key `hasManyMaterials`.
    BaseTexture texture;
    SurfaceKey key;
};

/// Whether a mesh has only the attributes of Vertex, and no shader looks its vertices up by their index.
bool hasOnlyBasicAttributes(const MeshData& mesh);
/// Whether what is drawn is made from the mesh's edges, and so needs buffers of its own.
bool drawsEdges(const MeshData& mesh, DrawMode mode);
/// Whether a backend is to keep this mesh in buffers that it shares with other small ones.
bool sharesBuffers(const MeshData& mesh, DrawMode mode);

class DrawGroups {
public:
    /// It does nothing if the pass and the materials are as they were. Depth-only groups are only those that cast
    /// shadows, unless it `keepsAll`.
    [[nodiscard]] bool update(const World& world, const Pass& pass, bool isDepthOnly, bool keepsAll = false);

    [[nodiscard]] std::span<const DrawGroup> all() const { return groups_; }
    [[nodiscard]] std::span<const DrawGroup> opaque() const { return all().first(opaqueCount_); }
    [[nodiscard]] std::span<const DrawGroup> blended() const { return all().subspan(opaqueCount_); }

private:
    bool add(const World& world, const Pass& pass, DrawGroup group);

    Buffer<DrawGroup> groups_;
    size_t opaqueCount_ = 0;
    const Pass* pass_ = nullptr;
    Stamp updated_ = 0;
};

} // namespace fwgl
