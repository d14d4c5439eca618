#pragma once

#include "render/pipeline/draw_groups.hpp"
#include "render/resource_cache.hpp"
#include "render/webgl2/data_texture.hpp"
#include "render/webgl2/upload_budget.hpp"

namespace fwgl::webgl2 {

/// Where a mesh's vertices and indices are.
struct MeshRange {
    GLuint vertexArray = 0;
    uint32_t firstVertex = 0;
    uint32_t firstIndex = 0;
    uint32_t vertices = 0; ///< Of one copy, as are the indices.
    uint32_t indices = 0;
    uint32_t copies = 0;
    bool hasShortIndices = false;
};

/// One context's meshes. Small ones share a pair of buffers, so that many can be drawn by one call. And since GPUs
/// spend a fixed cost on each instance, which dwarfs the 24 vertices of a cube, one that is drawn many times is stored
/// several times over, and an instance draws several objects.
class GpuMeshes {
public:
    /// Uploads what is missing, and says where each draw's mesh is. That holds until `changed`, unless the budget falls
    /// short.
    Status makeResident(const World& world, const Pass& pass, Buffer<const MeshRange*>& ranges, UploadBudget& budget);
    /// When a mesh was last uploaded, which may have moved others.
    [[nodiscard]] Stamp changed() const { return changed_; }
    void forgetRemoved(const World& world);
    void bind(GLuint vertexArray);
    /// For the DeformTable of a mesh that is resident.
    DataTexture& deformsOf(Handle mesh) { return versions_.of(mesh)->deforms; }

private:
    struct Buffers {
        GlVertexArray vertexArray;
        bool hasShortIndices = false;
        std::array<GlBuffer, 4> lists; ///< Vertices, indices, second UVs and tangents.
    };
    /// What is drawn for the edges of a dynamic mesh. `next` is built, and then compared with `shown`.
    struct DynamicEdges {
        Buffer<uint32_t> edges;
        MeshData next;
        MeshData shown;
    };
    /// A mesh as it is, as its edges, or as rectangles around those.
    struct Version : MeshRange {
        Buffers own;
        std::array<size_t, 4> sentWords{}; ///< Of each list of `own`, if it is uploaded in parts.
        Stamp updated = 0;                 ///< The last change to a dynamic mesh that it has.
        glm::uvec2 capacity{0};            ///< Of `own`, for a dynamic mesh.
        bool hasJoints = false;            ///< It is wide lines, which have been drawn blended.
        GlBuffer joints;
        std::unique_ptr<DynamicEdges> dynamicEdges;
        uint32_t maxObjects = 0;
        uint32_t lastTally = 0;  ///< The last that counted it.
        uint32_t generation = 0; ///< Of the shared buffers, if it is in them.
    };
    struct Versions : std::array<Version, 3> {
        DataTexture deforms;
    };
    /// In vertices, and in indices.
    using Size = glm::uvec2;

    /// What a pass needs of the shared buffers, and what of that is not in them.
    struct Demand {
        Size all{0};
        Size missing{0};
        bool isMet = true;
    };

    [[nodiscard]] bool isCurrent(const Version& version, const MeshData& mesh) const;
    Result<Demand> tally(const World& world, const Pass& pass, Buffer<const MeshRange*>& ranges);
    void reallocate(Size wanted, uint32_t removals);
    void prepare(Buffers& buffers, Size size, const MeshData* extras);
    Status upload(const MeshData& mesh, DrawMode mode, Version& version);
    void uploadChanges(const MeshData& mesh, Version& version);
    Status uploadChangedEdges(const MeshData& mesh, DrawMode mode, Version& version);
    Status uploadPart(const MeshData& mesh, Version& version, UploadBudget& budget);

    ResourceCache<Versions> versions_;
    Buffers shared_;
    Size capacity_{0};
    Size used_{0};
    uint32_t generation_ = 1;
    uint32_t tallies_ = 0;
    uint32_t removalsAtReset_ = 0;
    Stamp changed_ = 0;
    GLuint bound_ = 0;
};

} // namespace fwgl::webgl2
