// Skinning and morph targets.
#pragma once

#include "animation/node_table.hpp"
#include "animation/rig.hpp"
#include "scene/world.hpp"

namespace fwgl::animation {

/// Per-mesh data for skinning and morphing, shared by all instances.
struct DeformableMesh : DeformTable {
    /// Bounds the vertices that one joint influences. `center.w` is 0 if there are none.
    struct JointBox {
        vec4 center{0};
        vec4 halfSize{0};
    };

    uint32_t vertexCount = 0;
    Buffer<JointBox> jointBoxes;
    Buffer<vec4> morphExtents; ///< Each morph target's largest displacement, per axis.

    /// The table is in sections of two texels for each vertex. The first one or two hold four joints and their weights.
    /// Each of the rest holds a morph target's displacements of the position and the normal.
    uint32_t firstMorphSection = 1;

    [[nodiscard]] const vec4* texelPairAt(size_t section, size_t vertex) const {
        return &texels[0][0] + (((section * vertexCount) + vertex) * 2);
    }
};

/// A skin bound to the joints of one character.
struct Skeleton {
    Buffer<Handle> joints;
    std::shared_ptr<const Buffer<Affine>> inverseBinds;
};

/// A deformer's offsets in its space's pose table.
struct PoseOffsets {
    Handle space;
    uint32_t row = 0;
    uint32_t palette = 0;
    uint32_t morphs = 0;

    bool operator==(const PoseOffsets&) const = default;
};

struct Deformer {
    Slot node = 0;
    std::shared_ptr<const DeformableMesh> mesh;
    std::shared_ptr<Skeleton> skeleton;         ///< Null if it is only morphed.
    std::shared_ptr<const Deformation> inModel; ///< For the morph targets' names.
    const Skin* skin = nullptr;                 ///< Owned by the rig that `inModel` keeps alive.
    Buffer<float> weights;

    PoseOffsets offsets;
    Stamp posed = 0;                    ///< Reset to 0 when a weight changes.
    bool hasJointsOutsideSpace = false; ///< The space's change stamps do not cover those.

    /// Falls back to the index if the model gives no name.
    [[nodiscard]] std::string morphName(size_t index) const;
    /// A target goes by its name, and by its index unless another has that as its name.
    [[nodiscard]] bool isMorphCalled(size_t index, std::string_view name) const;
    /// The morph weights from the model's file.
    Status readDefaultWeights(Buffer<float>& defaults) const;
};

using Deformers = NodeTable<Deformer>;

/// A mesh that refers to more joints than its skin has.
struct SkinError {
    Slot node = 0;
    size_t needed = 0;
    size_t found = 0;
};

/// Creates a deformer for each of the rig's meshes that still exists.
Status bindDeformers(World& world, Deformers& deformers, const BoundRig& bound, NodeTable<SkinError>& errors);

/// The copy shares the original's skeleton until the caller replaces it.
Status copyDeformer(World& world, const Deformer& original, Deformer& copy);

/// CPU skinning and morphing, into the node's local space. It reads the graph in doubles, so it is always up to date.
Status poseMesh(const World& world, const Deformer& deformer, Mesh& posed);

/// A disposed or detached joint leaves its vertices in the bind pose.
bool isInSameTree(const Graph& graph, Handle joint, Slot mesh);

} // namespace fwgl::animation
