#pragma once

#include "animation/action_player.hpp"
#include "animation/controller.hpp"
#include "animation/playback.hpp"
#include "animation/reach.hpp"
#include "animation/tween.hpp"

namespace fwgl::animation {

/// All that one node has been told to do, and is doing.
class Animator {
public:
    Slot node = 0;
    std::vector<Declaration> declarations;
    bool hasStarted = false;

    Repertoire repertoire;
    std::shared_ptr<Controller> controller;
    std::vector<std::shared_ptr<Playback>> playbacks; ///< By layer, and within one, as they were started.
    std::vector<std::shared_ptr<ActionPlayer>> actions;
    std::vector<std::shared_ptr<Tween>> tweens;
    std::optional<Reach> reach;

    /// Each of these acts on a clause, and shows its first pose at once. On failure nothing has changed.
    Status addClip(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> playClip(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> playAction(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> control(Context& context, const Clause& clause, Warnings& warnings);
    Result<std::shared_ptr<Player>> tween(Context& context, const Clause& clause, Warnings& warnings);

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
        for (const auto& each : tweens) visit(each);
    }
    /// The authored values of what its clips and tweens are moving.
    [[nodiscard]] bool listRest(Context& context, Buffer<Snapshot>& snapshots);

    Mixer& mixer() { return mixer_; }

private:
    /// Whether all that it plays has ended, and only holds its last pose.
    [[nodiscard]] bool isStill() const;

    Mixer mixer_;
};

} // namespace fwgl::animation
