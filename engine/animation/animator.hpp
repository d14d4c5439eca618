#pragma once

#include "animation/action_player.hpp"
#include "animation/controller.hpp"
#include "animation/playback.hpp"
#include "animation/reach.hpp"

namespace fwgl::animation {

/// All that one node has been told to do, and is doing.
class Animator {
public:
    Slot node = 0;
    std::vector<Declaration> declarations;
    size_t replacedClips = 0; ///< Declarations that later ones replace, and that are yet to be dropped.
    bool hasStarted = false;

    Repertoire repertoire;
    std::shared_ptr<Controller> controller;
    std::vector<std::shared_ptr<Playback>> playbacks; ///< By layer, and within one, as they were started.
    std::vector<std::shared_ptr<ActionPlayer>> actions;
    std::optional<Reach> reach;

    /// Each of these acts on a clause, and shows its first pose at once. On failure nothing has changed.
    Status addClip(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> playClip(Context& context, const Clause& clause, Warnings& warnings);
    /// The clause names a clip of `source`, whose animator is `other`, or null if that node has been disposed.
    Result<std::shared_ptr<Player>> playClipOf(Context& context, const Clause& clause, Handle source, Animator* other,
                                               Warnings& warnings);
    Result<std::shared_ptr<Player>> playAction(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> control(Context& context, const Clause& clause, Warnings& warnings);

    /// All but its actions and its reach, which wait until every clip has been played.
    Status advance(Context& context, double seconds);
    /// Shows its clips as their players now are, and lets go of those that are over.
    Status pose(Context& context);

    /// Calls `visit` with each, as a shared_ptr.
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
    /// Has the clips that have ended let go of what the program has set since.
    Status keepEdits(Context& context);

    Mixer mixer_;
};

} // namespace fwgl::animation
