#pragma once

#include "animation/animator.hpp"

namespace fwgl::animation {

/// All of a world's animation.
class Director : public Motion {
public:
    explicit Director(World& world) : context(world) {}
    /// The world's own, which it is given if it has none.
    static Director& of(World& world);

    Context context;
    NodeTable<Animator> animators;

    /// Acts on what a program asks of a node, and keeps those of its declarations that are authorship. It gives the
    /// player, if there is one.
    Result<std::shared_ptr<Player>> perform(Slot node, std::string_view words, Warnings& warnings);
    Status stopAll(Slot node, double fade);
    /// Shows at once what has been changed in a player.
    Status refresh(const Player& player);

    Status advance(Slot scene, double seconds) override;
    Status deform(Slot scene) override;
    Result<const Mesh*> posedMesh(Slot node) override;
    Status bindDeformations(const BoundRig& bound) override;
    Status bindClips(Slot node, const BoundRig& bound) override;
    BoundDeformation deformationOf(Slot node) override;
    BoundRig clipsOf(Slot node) override;
    Status declare(Slot node, const Declaration& declaration) override;
    void undeclare(Slot node, uint32_t key) override;
    Result<std::span<const Declaration>> declarationsOf(Slot node) override;
    Status start(Slot top, Warnings& warnings) override;
    Status copy(Slot original, Slot copy) override;
    void forget(Slot node) override;
    Status rest(Slot top) override;
    void resume() override;

private:
    Result<Animator*> animatorOf(Slot node) { return animators.findOrAdd(context.world->graph, node); }
    Result<std::shared_ptr<Player>> actOn(Animator& animator, const Clause& clause, Warnings& warnings);
    Status startDeclarations(Animator& animator, std::string_view names, Warnings& warnings);
    Status declareWeights(Deformer& deformer);
    Status findDeclaredWeights(const Deformer& deformer, Buffer<float>& weights);

    NodeTable<SkinFault> skinFaults_;
    Mesh posed_;
    Buffer<Snapshot> played_; ///< What `resume` puts back.
    Buffer<ActionPlayer*> acting_;
    Buffer<Reach*> reaching_;
};

} // namespace fwgl::animation
