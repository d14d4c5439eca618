#pragma once

#include "animation/animator.hpp"

namespace fwgl::animation {

/// Owns and updates all of a world's animation.
class AnimationSystem : public AnimationInterface {
public:
    explicit AnimationSystem(World& world) : context(world) {}
    /// The world's instance, created on first use.
    static AnimationSystem& of(World& world);

    AnimationContext context;
    NodeTable<Animator> animators;

    /// Runs an element that a program sends for a node, and stores it if it is a <clip> or <controller>, which are
    /// saved. Returns the player, if there is one.
    Result<std::shared_ptr<Player>> perform(Slot node, std::string_view encoded, Warnings& warnings);
    /// Gives a node the clips of `source`, with the options of a <clips> that a program sends.
    /// @param file The model whose file would give the same clips, by which a scene file can name them, or null.
    Status addClips(Slot node, Slot source, Element element, const Model* file, Warnings& warnings);
    /// Makes `clipsOf` include the <clip> elements of a subtree, for a format that has no components. 0 ends that.
    Status exportDeclaredClips(Slot top);
    Status stopAll(Slot node, double fade);
    /// Applies a change to a player at once, without waiting for an update.
    Status refresh(const Player& player);

    Status advance(Slot scene, double seconds) override;
    Status deform(Slot scene) override;
    Result<const Mesh*> posedMesh(Slot node) override;
    Status bindDeformations(const BoundRig& bound) override;
    Status bindClips(Slot node, const BoundRig& bound) override;
    BoundDeformation deformationOf(Slot node) override;
    BoundRig clipsOf(Slot node) override;
    Status syncComponents(Slot node) override;
    Status start(Slot top, Warnings& warnings) override;
    Status copy(Slot original, Slot copy) override;
    void forget(Slot node) override;
    Status rest(Slot top) override;
    void resume() override;

private:
    Result<Animator*> animatorOf(Slot node) { return animators.attachTo(context.world->graph, node); }
    Result<std::shared_ptr<Player>> execute(Animator& animator, const Element& element, Warnings& warnings);
    Status startComponents(Animator& animator, std::string_view names, Warnings& warnings);
    Result<ClipBatch> fitClips(Slot node, Slot source, const std::shared_ptr<const Element>& element,
                               Warnings& warnings);
    Status addRequestedClips(Animator& animator, Warnings& warnings);
    Status addRequestedClips(Animator& animator, const ClipRequest& request, Warnings& warnings);
    Status storeWeights(Deformer& deformer);
    Status findStoredWeights(const Deformer& deformer, Buffer<float>& weights);

    NodeTable<SkinError> skinErrors_;
    std::unique_ptr<SparseMap<ExtendedRig>> exported_; ///< While a GLB is being written.
    Mesh posed_;
    Buffer<ValueSnapshot> played_; ///< The animated values, while the rest values replace them.
    Buffer<ActionPlayer*> activeActions_;
    Buffer<IkConstraint*> activeConstraints_;
};

} // namespace fwgl::animation
