#pragma once

#include "animation/action_player.hpp"
#include "animation/controller.hpp"
#include "animation/playback.hpp"
#include "animation/reach.hpp"

namespace fwgl::animation {

/// One node's animation state: its declarations, clips, players and IK constraint.
class Animator {
public:
    Slot node = 0;
    std::vector<Declaration> declarations;
    size_t replacedClips = 0; ///< The count of superseded <clip> declarations that are yet to be removed.
    bool hasStarted = false;

    Repertoire repertoire;
    std::shared_ptr<Controller> controller;
    std::vector<std::shared_ptr<Playback>> playbacks; ///< Sorted by layer, then by start.
    std::vector<std::shared_ptr<ActionPlayer>> actions;
    std::optional<Reach> reach;

    /// Each of these runs one element and applies its first pose at once. On failure nothing has changed.
    Status addClip(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> playClip(Context& context, const Clause& clause, Warnings& warnings);
    /// Retargets a clip of `source` to this node. `other` is the source's animator, or null if it has been disposed.
    Result<std::shared_ptr<Player>> playClipOf(Context& context, const Clause& clause, Handle source, Animator* other,
                                               Warnings& warnings);
    Result<std::shared_ptr<Player>> playAction(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> control(Context& context, const Clause& clause, Warnings& warnings);

    /// Advances the controller and the clips. Actions and IK run later, after every node's clips.
    Status advance(Context& context, double seconds);
    /// Blends the players into the scene at their current times, and drops those that have faded out.
    Status pose(Context& context);

    /// Calls `visit` with each player's shared_ptr.
    template <class Visit>
    void forEachPlayer(Visit visit) {
        if (controller) visit(controller);
        for (const auto& each : playbacks) visit(each);
        for (const auto& each : actions) visit(each);
    }

    Mixer& mixer() { return mixer_; }

private:
    Result<std::shared_ptr<Player>> play(Context& context, const Clause& clause,
                                         const std::shared_ptr<const BoundClip>& clip);
    /// Makes ended clips release the properties that the program has set since.
    Status keepEdits(Context& context);

    Mixer mixer_;
};

} // namespace fwgl::animation
