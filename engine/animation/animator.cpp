#include "animation/animator.hpp"

#include "animation/clip_binding.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {
namespace {

/// The options common to clips and actions. All are validated before any reaches the player.
struct PlayOptions {
    double speed = 1;
    double weight = 1;
    double time = 0;
    bool loops = true;
    bool isPaused = false;

    static Result<PlayOptions> read(const Clause& clause, const Player& player) {
        PlayOptions options{player.speed, player.weight, 0, player.loops, player.isPaused};
        FWGL_TRY(clause.read("speed", options.speed));
        FWGL_TRY(clause.read("weight", options.weight, unitRange));
        FWGL_TRY(clause.read("loop", options.loops));
        FWGL_TRY(clause.read("paused", options.isPaused));
        FWGL_TRY(clause.at(player.checkSpeed(options.speed)));
        if (options.speed < 0) options.time = player.duration;
        FWGL_TRY(clause.read("time", options.time));
        return options;
    }

    void applyTo(Player& player) const {
        player.speed = speed;
        player.weight = weight;
        player.loops = loops;
        player.isPaused = isPaused;
    }
};

Status forbidAttributes(const Clause& clause, std::string_view names, const char* why) {
    for (auto name = takeWord(names); !name.empty(); name = takeWord(names)) {
        if (clause.has(name)) return clause.at(invalid({why}));
    }
    return {};
}

Status checkPlay(const Clause& clause, Warnings& warnings) {
    FWGL_TRY(clause.check(warnings));
    return forbidAttributes(clause, "priority", "A clip has no priority. Play it on a higher layer.");
}

bool isStopped(const Player& player) { return player.state == Player::State::stopped; }

} // namespace

Status Animator::addClip(Context& context, const Clause& clause, Warnings& warnings) {
    FWGL_LET(clip, repertoire.add(context, mixer_, node, clause, warnings));
    bool isShown = false;
    for (const auto& playback : playbacks) {
        if (playback->clip.get() != clip) continue;
        FWGL_TRY(playback->syncWithClip());
        isShown = true;
    }
    return isShown ? pose(context) : Status();
}

Result<std::shared_ptr<Player>> Animator::playClip(Context& context, const Clause& clause, Warnings& warnings) {
    FWGL_TRY(checkPlay(clause, warnings));
    auto clip = repertoire.find(context, mixer_, clause.text("clip"));
    if (!clip) return clause.at(clip.status());
    // Only a mask that was loaded or cloned can name a missing node.
    if (clause.isStored) FWGL_TRY(BoneMask().read(*context.world, node, clause, warnings));
    return play(context, clause, *clip);
}

Result<std::shared_ptr<Player>> Animator::playClipOf(Context& context, const Clause& clause, Handle source,
                                                     Animator* other, Warnings& warnings) {
    FWGL_TRY(checkPlay(clause, warnings));
    const std::string_view name = clause.text("clip");
    std::shared_ptr<const BoundClip> original;
    if (other) {
        FWGL_LET(found, other->repertoire.find(context, other->mixer_, name));
        original = found;
    }
    for (const auto& playback : playbacks) {
        // A copy, since `play` may drop this playback.
        const std::shared_ptr<const BoundClip> clip = playback->clip;
        if (clip->source == source && clip->name == name && (!original || original->curves == clip->curves))
            return play(context, clause, clip);
    }
    if (!other) {
        return clause.at(fail(ErrorCode::disposed, {"The clip ", quoted(name), " has been disposed, with the node ",
                                                    "that it came from. Keep that node; it need not be in a scene."}));
    }
    auto clip = retargetClip(context, *original, {other->node, &other->mixer_}, {node, &mixer_}, warnings);
    if (!clip) return clause.at(clip.status());
    return play(context, clause, *clip);
}

Result<std::shared_ptr<Player>> Animator::play(Context& context, const Clause& clause,
                                               const std::shared_ptr<const BoundClip>& clip) {
    double layer = 0;
    double fade = 0;
    BoneMask mask;
    FWGL_TRY(clause.read("layer", layer, nonNegative));
    FWGL_TRY(clause.read("fade", fade, nonNegative));
    Warnings repeated;
    FWGL_TRY(mask.read(*context.world, node, clause, repeated));

    // Playing a clip that is already playing, as a game may do every frame, does not restart it.
    const auto same = std::ranges::find_if(playbacks, [&](const auto& each) {
        return each->clip == clip && each->layer == layer && each->state == Player::State::playing;
    });
    const bool continues = same != playbacks.end() && !clause.has("time");
    if (!holdReserve()) return outOfMemory();
    const std::shared_ptr<Playback> playback = continues ? *same : std::make_shared<Playback>(clip);
    FWGL_LET(options, PlayOptions::read(clause, *playback));
    options.applyTo(*playback);
    if (!continues || clause.has("mask") || clause.has("except")) playback->mask = std::move(mask);
    if (!continues) {
        playback->owner = context.world->graph.handleOf(node);
        playback->layer = layer;
        playback->fade = Fade::in(fade);
        FWGL_TRY(playback->seek(context, options.time));
        for (const auto& other : playbacks) {
            if (other->layer != layer) continue;
            // Cross-fade: all fades take the same time, so the total weight never dips to show the rest pose.
            other->fade.rate = 0;
            other->stop(context, fade);
        }
        playbacks.insert(std::ranges::upper_bound(playbacks, layer, {}, &Playback::layer), playback);
    }
    FWGL_TRY(pose(context));
    return std::shared_ptr<Player>(playback);
}

Result<std::shared_ptr<Player>> Animator::playAction(Context& context, const Clause& clause, Warnings& warnings) {
    FWGL_TRY(clause.check(warnings));
    FWGL_TRY(forbidAttributes(
        clause, "fade weight layer mask except",
        "An action has no fade, weight, layer or mask. It starts from where its joints are, and has a priority."));
    auto action = Action::read(*clause.child("action"), warnings);
    if (!action)
        return clause.has("action") ? clause.at(action.status().within({clause.text("action")})) : action.status();
    if (!holdReserve()) return outOfMemory();
    const auto player = std::make_shared<ActionPlayer>(*action);
    player->owner = context.world->graph.handleOf(node);
    FWGL_LET(options, PlayOptions::read(clause, *player));
    FWGL_TRY(clause.read("priority", player->priority));
    FWGL_TRY(player->bind(context, node, warnings));
    options.applyTo(*player);
    FWGL_TRY(player->seek(context, options.time));
    for (const auto& other : actions) {
        if (other->action->contentHash == player->action->contentHash) other->stop(context, 0);
    }
    actions.push_back(player);
    return std::shared_ptr<Player>(player);
}

Result<std::shared_ptr<Player>> Animator::control(Context& context, const Clause& clause, Warnings& warnings) {
    if (!holdReserve()) return outOfMemory();
    const auto made = std::make_shared<Controller>();
    made->owner = context.world->graph.handleOf(node);
    FWGL_TRY(made->read(context, repertoire, mixer_, clause, warnings));
    if (controller) controller->stop(context, 0);
    controller = made;
    FWGL_TRY(pose(context));
    return std::shared_ptr<Player>(made);
}

Status Animator::advance(Context& context, double seconds) {
    bool hasChanged = controller != nullptr;
    if (controller) controller->advance(context, seconds);
    for (const auto& playback : playbacks) hasChanged |= playback->advance(context, seconds);
    if (hasChanged) FWGL_TRY(pose(context));
    // An ended action is kept while the program holds it, since it can be rewound.
    std::erase_if(actions, [](const auto& each) {
        return isStopped(*each) || (each->state == Player::State::ended && each->users == 0);
    });
    return {};
}

Status Animator::keepEdits(Context& context) {
    Buffer<uint32_t> edited;
    FWGL_TRY(mixer_.findEdits(context, edited));
    for (const auto& playback : playbacks) {
        // A rewound clip drives all of its properties again.
        if (playback->state == Player::State::playing) playback->mask.reset();
        for (size_t i = 0; i < edited.size() && playback->state != Player::State::playing; ++i) {
            if (!playback->mask.exclude(context.world->graph, mixer_, edited[i])) return outOfMemory();
        }
    }
    return {};
}

Status Animator::pose(Context& context) {
    FWGL_TRY(keepEdits(context));
    if (controller && controller->isOver()) controller.reset();
    std::erase_if(playbacks, [](const auto& playback) { return playback->fade.isOut(); });
    if (controller) FWGL_TRY(controller->mixInto(context, mixer_));
    for (size_t i = 0; i < playbacks.size(); ++i) {
        Playback& playback = *playbacks[i];
        FWGL_TRY(mixer_.add(context.world->graph, *playback.clip, playback.time, playback.weight * playback.fade.weight,
                            playback.mask, playback.state == Player::State::ended));
        if (i + 1 == playbacks.size() || playbacks[i + 1]->layer != playback.layer)
            FWGL_TRY(mixer_.blendLayer(context, 1));
    }
    return mixer_.apply(context);
}

} // namespace fwgl::animation
