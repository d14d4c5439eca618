#include "animation/animator.hpp"

#include "animation/retargeting/retarget.hpp"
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

    static Result<PlayOptions> read(const Element& element, const Player& player) {
        PlayOptions options{player.speed, player.weight, 0, player.loops, player.isPaused};
        FWGL_TRY(readAttribute(element, schema::play::speed, options.speed));
        FWGL_TRY(readAttribute(element, schema::play::weight, options.weight));
        FWGL_TRY(readAttribute(element, schema::play::loop, options.loops));
        FWGL_TRY(readAttribute(element, schema::play::paused, options.isPaused));
        FWGL_TRY(element.withLocation(player.checkSpeed(options.speed)));
        if (options.speed < 0) options.time = player.duration;
        FWGL_TRY(readAttribute(element, schema::play::time, options.time));
        return options;
    }

    void applyTo(Player& player) const {
        player.speed = speed;
        player.weight = weight;
        player.loops = loops;
        player.isPaused = isPaused;
    }
};

Status forbidAttributes(const Element& element, std::string_view names, const char* why) {
    for (auto name = takeWord(names); !name.empty(); name = takeWord(names)) {
        if (element.has(name)) return element.withLocation(invalid({why}));
    }
    return {};
}

Status checkPlay(const Element& element, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    return forbidAttributes(element, "priority", "A clip has no priority. Play it on a higher layer.");
}

} // namespace

Status Animator::addClip(AnimationContext& context, const Element& element, Warnings& warnings) {
    FWGL_LET(clip, clipLibrary.add(context, mixer, node, element, warnings));
    const BoundClip* added = clip;
    return showReplaced(context, [&](const BoundClip& each) { return &each == added; });
}

Result<std::shared_ptr<Player>> Animator::playClip(AnimationContext& context, const Element& element,
                                                   Warnings& warnings) {
    FWGL_TRY(checkPlay(element, warnings));
    auto clip = clipLibrary.find(context, mixer, element.text("clip"));
    if (!clip) return element.withLocation(clip.status());
    // Only a mask that was loaded or cloned can name a missing node.
    if (element.isStored) FWGL_TRY(BoneMask().read(*context.world, node, element, warnings));
    return play(context, element, *clip);
}

Result<std::shared_ptr<Player>> Animator::playClipOf(AnimationContext& context, const Element& element, Handle source,
                                                     Animator* other, Warnings& warnings) {
    FWGL_TRY(checkPlay(element, warnings));
    const std::string_view name = element.text("clip");
    std::shared_ptr<const BoundClip> original;
    if (other) {
        FWGL_LET(found, other->clipLibrary.find(context, other->mixer, name));
        original = found;
    }
    for (const auto& playback : playbacks) {
        // A copy, since `play` may drop this playback.
        const std::shared_ptr<const BoundClip> clip = playback->clip;
        if (clip->source == source && clip->name == name && (!original || original->curves == clip->sourceCurves))
            return play(context, element, clip);
    }
    if (!other) {
        return element.withLocation(
            fail(ErrorCode::disposed, {"The clip ", quoted(name), " has been disposed, with the node ",
                                       "that it came from. Keep that node; it need not be in a scene."}));
    }
    Retargeter retargeter(context, other->mixer);
    FWGL_TRY(retargeter.prepare(other->node, node, {}));
    auto retargeted = retargeter.retarget(*original, warnings);
    if (!retargeted) return element.withLocation(retargeted.status());
    FWGL_LET(parts, retargeter.parts());
    FWGL_LET(clip, ClipLibrary::bind(context, mixer, (*retargeted)->clip, parts));
    clip->duration = original->duration;
    clip->source = source;
    clip->sourceCurves = original->curves;
    return play(context, element, clip);
}

Result<std::shared_ptr<Player>> Animator::play(AnimationContext& context, const Element& element,
                                               const std::shared_ptr<const BoundClip>& clip) {
    double layer = 0;
    double fade = 0;
    BoneMask mask;
    FWGL_TRY(readAttribute(element, schema::play::layer, layer));
    FWGL_TRY(readAttribute(element, schema::play::fade, fade));
    Warnings repeated;
    FWGL_TRY(mask.read(*context.world, node, element, repeated));

    // Playing a clip that is already playing, as a game may do every frame, does not restart it.
    const auto same = std::ranges::find_if(playbacks, [&](const auto& each) {
        return each->clip == clip && each->layer == layer && each->state == Player::State::playing;
    });
    const bool continues = same != playbacks.end() && !element.has("time");
    if (!ensureReserve()) return outOfMemory();
    const std::shared_ptr<Playback> playback = continues ? *same : std::make_shared<Playback>(clip);
    FWGL_LET(options, PlayOptions::read(element, *playback));
    PlayMode mode = playback->mode;
    FWGL_TRY(mode.read(element));
    options.applyTo(*playback);
    playback->mode = mode;
    if (playback->hasRootMotion()) enableRootMotion(context);
    if (!continues || element.has("mask") || element.has("except")) playback->mask = std::move(mask);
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

Result<std::shared_ptr<Player>> Animator::playAction(AnimationContext& context, const Element& element,
                                                     Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    FWGL_TRY(forbidAttributes(
        element, "fade weight layer mask except",
        "An action has no fade, weight, layer or mask. It starts from where its joints are, and has a priority."));
    FWGL_TRY(
        forbidAttributes(element, "rootMotion inPlace additive", "rootMotion, inPlace and additive are for clips."));
    auto action = Action::read(*element.child("action"), warnings);
    if (!action)
        return element.has("action") ? element.withLocation(action.status().within({element.text("action")}))
                                     : action.status();
    if (!ensureReserve()) return outOfMemory();
    const auto player = std::make_shared<ActionPlayer>(*action);
    player->owner = context.world->graph.handleOf(node);
    FWGL_LET(options, PlayOptions::read(element, *player));
    FWGL_TRY(readAttribute(element, schema::play::priority, player->priority));
    FWGL_TRY(player->bind(context, node, warnings));
    options.applyTo(*player);
    FWGL_TRY(player->seek(context, options.time));
    for (const auto& other : actions) {
        if (other->action->contentHash == player->action->contentHash) other->stop(context, 0);
    }
    actions.push_back(player);
    return std::shared_ptr<Player>(player);
}

Result<std::shared_ptr<Player>> Animator::control(AnimationContext& context, const Element& element,
                                                  Warnings& warnings) {
    if (!ensureReserve()) return outOfMemory();
    const auto made = std::make_shared<Controller>();
    made->owner = context.world->graph.handleOf(node);
    FWGL_TRY(made->read(context, clipLibrary, mixer, element, warnings));
    if (controller) controller->stop(context, 0);
    controller = made;
    if (made->hasRootMotion()) enableRootMotion(context);
    FWGL_TRY(pose(context));
    return std::shared_ptr<Player>(made);
}

void Animator::enableRootMotion(AnimationContext& context) {
    if (!motionMixer_) motionMixer_ = std::make_unique<MotionMixer>(context, mixer, node);
}

Status Animator::applyRootMotion(double seconds) {
    for (size_t i = 0; i < playbacks.size(); ++i) {
        Playback& playback = *playbacks[i];
        motionMixer_->add({playback.clip.get(), playback.mode, playback.time, playback.isPaused ? 0 : playback.speed,
                           playback.loops, playback.weight, playback.fade},
                          playback.mask);
        if (i + 1 < playbacks.size() && playbacks[i + 1]->layer == playback.layer) continue;
        motionMixer_->advance(seconds);
        motionMixer_->blendLayer(1);
    }
    return motionMixer_->apply();
}

Status Animator::advance(AnimationContext& context, double seconds) {
    bool hasChanged = controller != nullptr;
    if (controller) controller->advance(context, seconds, motionMixer_.get());
    if (motionMixer_) FWGL_TRY(applyRootMotion(seconds));
    for (const auto& playback : playbacks) hasChanged |= playback->advance(context, seconds);
    if (hasChanged) FWGL_TRY(pose(context));
    // An ended action is kept while the program holds it, since it can be rewound.
    std::erase_if(actions, [](const auto& each) {
        return each->state == Player::State::stopped || (each->state == Player::State::ended && each->users == 0);
    });
    return {};
}

Status Animator::keepEdits(AnimationContext& context) {
    Buffer<uint32_t> edited;
    FWGL_TRY(mixer.findEdits(context, edited));
    for (const auto& playback : playbacks) {
        // A rewound clip drives all of its properties again.
        if (playback->state == Player::State::playing) playback->mask.reset();
        for (size_t i = 0; i < edited.size() && playback->state != Player::State::playing; ++i) {
            if (!playback->mask.exclude(context.world->graph, mixer, edited[i])) return outOfMemory();
        }
    }
    return {};
}

Status Animator::pose(AnimationContext& context) {
    FWGL_TRY(keepEdits(context));
    if (controller && controller->isOver()) controller.reset();
    std::erase_if(playbacks, [](const auto& playback) { return playback->fade.isOut(); });
    mixer.begin();
    if (controller) FWGL_TRY(controller->mixInto(context, mixer));
    for (size_t i = 0; i < playbacks.size(); ++i) {
        Playback& playback = *playbacks[i];
        FWGL_TRY(playback.mode.mix(context, mixer, node,
                                   {playback.clip.get(), playback.time, playback.weight * playback.fade.weight,
                                    &playback.mask, playback.state == Player::State::ended}));
        if (i + 1 == playbacks.size() || playbacks[i + 1]->layer != playback.layer)
            FWGL_TRY(mixer.blendLayer(context, 1));
    }
    return mixer.apply(context);
}

} // namespace fwgl::animation
