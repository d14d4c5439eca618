#pragma once

#include "animation/deformer.hpp"
#include "animation/rest_values.hpp"
#include "animation/tween.hpp"

namespace fwgl::animation {

/// Something that a player has to tell its listeners.
struct Event {
    Handle player;
    std::string name; ///< Empty for a time that was asked for.
    std::string detail;
    double time = 0;
};

/// What everything that plays works on.
class Context {
public:
    explicit Context(World& inWorld) : world(&inWorld) {}

    World* world;
    Deformers deformers;
    RestValues rests;
    Tweens tweens;
    std::vector<Event> events;

    /// Sets a joint's angles as playback and not as authorship. They stay when it is over, but are not saved.
    /// `dofs` has a bit for each degree of freedom that is meant. The others may be a clip's.
    Status playJoint(Slot node, const dvec3& angles, uint32_t dofs = 7);
    /// What it had before that, unless it has been set since.
    [[nodiscard]] dvec3 authoredAngles(Slot node);

    [[nodiscard]] bool isIn(Slot scene, Slot node) const;

private:
    struct PlayedJoint {
        Handle node;
        dvec3 authored{0};
        dvec3 played{0};
    };
    /// What it would have with no clip.
    [[nodiscard]] dvec3 restAngles(Slot node);

    Buffer<PlayedJoint> joints_; ///< By component.
};

} // namespace fwgl::animation
