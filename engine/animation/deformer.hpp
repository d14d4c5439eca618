// Nodes that are skinned or morphed.
#pragma once

#include "animation/node_table.hpp"
#include "animation/rig.hpp"
#include "scene/world.hpp"

namespace fwgl::animation {

/// What is worked out once for a mesh, whatever poses it.
struct Deformable : DeformTable {
    /// Around the vertices that one joint moves. With none, `center.w` is 0.
    struct JointBox {
        vec4 center{0};
        vec4 halfSize{0};
    };

    uint32_t vertexCount = 0;
    Buffer<JointBox> jointBoxes;
    Buffer<vec4> morphReach; ///< How far each target moves any vertex.

    /// Section 0 is the influences, and the rest are the targets.
    [[nodiscard]] const vec4* pairOf(size_t section, size_t vertex) const {
        return &texels[0][0] + (((section * vertexCount) + vertex) * 2);
    }
};

/// One skin of one character.
struct Skeleton {
    Buffer<Handle> joints;
    std::shared_ptr<const Buffer<Affine>> inverseBinds;
};

/// Where a deformer's numbers are in its space's table of poses.
struct PosePlace {
    Handle space;
    uint32_t row = 0;
    uint32_t palette = 0;
    uint32_t morphs = 0;

    bool operator==(const PosePlace&) const = default;
};

struct Deformer {
    Slot node = 0;
    std::shared_ptr<const Deformable> mesh;
    std::shared_ptr<Skeleton> skeleton;         ///< Null if it is only morphed.
    std::shared_ptr<const Deformation> inModel; ///< For the names of its targets.
    const Skin* skin = nullptr;                 ///< The skeleton's. It is in the rig that `inModel` keeps alive.
    Buffer<float> weights;

    PosePlace place;
    Stamp posed = 0;               ///< 0 once a weight has changed.
    bool hasDistantJoints = false; ///< Its space cannot tell when those move.

    /// Its number, if the model gives it none.
    [[nodiscard]] std::string morphName(size_t index) const;
    /// Those that its model gives it.
    Status readDefaultWeights(Buffer<float>& defaults) const;
};

using Deformers = NodeTable<Deformer>;

/// A mesh that follows more joints than its skin has.
struct SkinFault {
    Slot node = 0;
    size_t needed = 0;
    size_t found = 0;
};

/// Gives deformers to those of a rig's meshes that are still there.
Status bindDeformers(World& world, Deformers& deformers, const BoundRig& bound, NodeTable<SkinFault>& faults);

/// The original's skeleton too, until the caller gives it another.
Status copyDeformer(World& world, const Deformer& original, Deformer& copy);

/// Works from the graph in doubles, so it is current whenever it is called. The result is in the node's own
/// coordinates.
Status poseMesh(const World& world, const Deformer& deformer, Mesh& posed);

/// A joint that has been disposed or taken out leaves its vertices where the mesh has them.
bool isInSameTree(const Graph& graph, Handle joint, Slot mesh);

} // namespace fwgl::animation
