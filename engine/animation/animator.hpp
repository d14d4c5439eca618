#pragma once

#include "animation/blending/playback.hpp"
#include "animation/ik/ik_constraint.hpp"
#include "animation/root_motion/motion_mixer.hpp"
#include "animation/state_machine/controller.hpp"
#include "animation/vart/action_player.hpp"

namespace fwgl::animation {

/// One node's animation state: its clips, players and IK constraint.
class Animator {
public:
    Slot node = 0;
    size_t replacedClips = 0; ///< The count of superseded <clip> components that are yet to be removed.
    bool hasStarted = false;

    ClipLibrary clipLibrary;
    std::vector<ClipRequest> clipRequests; ///< Until it starts.
    Mixer mixer;
    std::shared_ptr<Controller> controller;
    std::vector<std::shared_ptr<Playback>> playbacks; ///< Sorted by layer, then by start.
    std::vector<std::shared_ptr<ActionPlayer>> actions;
    std::optional<IkConstraint> ikConstraint;

    /// Each of these runs one element and applies its first pose at once. On failure nothing has changed.
    Status addClip(AnimationContext& context, const Element& element, Warnings& warnings);
    Result<std::shared_ptr<Player>> playClip(AnimationContext& context, const Element& element, Warnings& warnings);
    /// Retargets a clip of `source` to this node. `other` is the source's animator, or null if it has been disposed.
    Result<std::shared_ptr<Player>> playClipOf(AnimationContext& context, const Element& element, Handle source,
                                               Animator* other, Warnings& warnings);
    Result<std::shared_ptr<Player>> playAction(AnimationContext& context, const Element& element, Warnings& warnings);
    Result<std::shared_ptr<Player>> control(AnimationContext& context, const Element& element, Warnings& warnings);

    /// Call after clips have been replaced. `isReplaced(clip)` tells which.
    template <class Predicate>
    Status showReplaced(AnimationContext& context, Predicate isReplaced) {
        bool isShown = false;
        for (const auto& playback : playbacks) {
            if (playback->clip->source || !isReplaced(*playback->clip)) continue;
            FWGL_TRY(playback->syncWithClip());
            isShown = true;
        }
        return isShown ? pose(context) : Status();
    }

    /// Advances the controller and the clips. Actions and IK run later, after every node's clips.
    Status advance(AnimationContext& context, double seconds);
    /// Blends the players into the scene at their current times, and drops those that have faded out.
    Status pose(AnimationContext& context);

    /// Calls `visit` with each player's shared_ptr.
    template <class Visit>
    void forEachPlayer(Visit visit) {
        if (controller) visit(controller);
        for (const auto& each : playbacks) visit(each);
        for (const auto& each : actions) visit(each);
    }

private:
    Result<std::shared_ptr<Player>> play(AnimationContext& context, const Element& element,
                                         const std::shared_ptr<const BoundClip>& clip);
    /// Makes ended clips release the properties that the program has set since.
    Status keepEdits(AnimationContext& context);
    /// Adds the playbacks' root motion to the controller's, and moves the node.
    Status applyRootMotion(double seconds);
    void enableRootMotion(AnimationContext& context);

    std::unique_ptr<MotionMixer> motionMixer_; ///< Null until something plays with root motion.
};

} // namespace fwgl::animation
