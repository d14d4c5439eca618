// The interface through which the engine uses animation, which is a separate download. AnimationSystem implements it.
#pragma once

#include "core/tracked_buffer.hpp"
#include "core/warnings.hpp"
#include "geometry/mesh_store.hpp"

namespace fwgl {

/// A mesh's influences and morph targets as shaders/deform.glsl reads them. animation/skinning/deformer.hpp has the
/// layout.
struct DeformTable {
    TrackedBuffer<mat4> texels;
};

/// Defined in animation/.
struct Rig;
struct Skin;
struct Deformation;

/// A rig, and the node bound to each of its parts. Those may be anywhere in the graph, or deleted.
struct BoundRig {
    std::shared_ptr<Rig> rig;
    std::span<Handle> parts;
};

/// How one mesh is skinned and morphed.
struct BoundDeformation {
    const Deformation* source = nullptr; ///< Null if it is neither.
    const Skin* skin = nullptr;
    std::span<const Handle> joints; ///< Meshes that share a skeleton have the same list.
    std::span<const float> weights;
};

class AnimationInterface {
public:
    AnimationInterface() = default;
    AnimationInterface(const AnimationInterface&) = delete;
    AnimationInterface(AnimationInterface&&) = delete;
    AnimationInterface& operator=(const AnimationInterface&) = delete;
    AnimationInterface& operator=(AnimationInterface&&) = delete;
    virtual ~AnimationInterface() = default;

    virtual Status advance(Slot scene, double seconds) = 0;
    /// Updates the joint matrices, morph weights and bounds of the scene's deformed rows. Row matrices must be up to
    /// date.
    virtual Status deform(Slot scene) = 0;
    /// A deformed node's mesh in its current pose, in local coordinates. Valid until the next call.
    virtual Result<const Mesh*> posedMesh(Slot node) = 0;

    /// Binds skins and morph targets to the rig's meshes. Problems with a skin are reported as warnings by `start`.
    virtual Status bindDeformations(const BoundRig& bound) = 0;
    /// Gives a node the rig's clips, if it has any.
    virtual Status bindClips(Slot node, const BoundRig& bound) = 0;
    virtual BoundDeformation deformationOf(Slot node) = 0;
    /// `rig` is null if the node has no clips. The parts may be changed until `start`.
    virtual BoundRig clipsOf(Slot node) = 0;

    /// Updates the node's components with what animation holds in another form, such as morph weights.
    virtual Status syncComponents(Slot node) = 0;
    /// Acts on the animation components of a subtree that has just been read or copied.
    virtual Status start(Slot top, Warnings& warnings) = 0;

    /// Copies clips, skins and morph weights. `copy` is a new subtree of the same shape.
    virtual Status copy(Slot original, Slot copy) = 0;
    /// For a node with `hasAnimation` that is being freed.
    virtual void forget(Slot node) = 0;

    /// Replaces a subtree's animated values with its authored ones (the rest pose), until `resume`.
    virtual Status rest(Slot top) = 0;
    virtual void resume() = 0;
};

/// Holds a subtree in its rest pose for a scope, so that playback state is not saved or copied. The pointer may be
/// null.
class RestPoseScope {
public:
    explicit RestPoseScope(AnimationInterface* animation) : animation_(animation) {}
    RestPoseScope(const RestPoseScope&) = delete;
    RestPoseScope(RestPoseScope&&) = delete;
    RestPoseScope& operator=(const RestPoseScope&) = delete;
    RestPoseScope& operator=(RestPoseScope&&) = delete;
    ~RestPoseScope() {
        if (animation_) animation_->resume();
    }
    Status begin(Slot top) { return animation_ ? animation_->rest(top) : Status(); }

private:
    AnimationInterface* animation_;
};

} // namespace fwgl
