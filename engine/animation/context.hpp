#pragma once

#include "animation/blending/rest_values.hpp"
#include "animation/skinning/deformer.hpp"
#include "animation/tweens/tween.hpp"

namespace fwgl::animation {

/// An event queued for a player's listeners.
struct PlayerEvent {
    Handle player;
    std::string name; ///< Empty for a listener on a time.
    std::string detail;
    double time = 0;
};

/// The state that all players share.
class AnimationContext {
public:
    explicit AnimationContext(World& inWorld) : world(&inWorld) {}

    World* world;
    Deformers deformers;
    RestValues rests;
    Tweens tweens;
    std::vector<PlayerEvent> events;

    /// Sets a joint's angles as playback state: they persist after playback, but are not saved. `dofs` has a bit for
    /// each degree of freedom to set. A clip may be driving the others.
    Status playJoint(Slot node, const dvec3& angles, uint32_t dofs = 7);
    /// The angles from before `playJoint`, unless the program has set them since.
    [[nodiscard]] dvec3 authoredAngles(Slot node);

    [[nodiscard]] bool isIn(Slot scene, Slot node) const;

private:
    struct PlayedJoint {
        Handle node;
        dvec3 authored{0};
        dvec3 played{0};
    };
    /// The joint's angles without any clip.
    [[nodiscard]] dvec3 restAngles(Slot node);

    Buffer<PlayedJoint> joints_; ///< By `dataSlot`.
};

} // namespace fwgl::animation
