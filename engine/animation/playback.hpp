#pragma once

#include "animation/mixer.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {

/// One clip that was asked for by name.
class Playback : public Player {
public:
    explicit Playback(std::shared_ptr<const BoundClip> played) : clip(std::move(played)) {
        name = clip->name;
        duration = clip->duration;
        cues = clip->cues;
    }

    std::shared_ptr<const BoundClip> clip;
    double layer = 0;
    Mask mask;
    Fade fade;

    /// After its clip has been replaced. The times that are listened for stay.
    Status followClip() {
        if (!hasRoomFor((cues.size() + clip->cues.size()) * sizeof(Cue))) return outOfMemory();
        Cues followed = clip->cues;
        for (const Cue& cue : cues) {
            if (cue.name.empty()) FWGL_TRY(followed.add(cue.time, ""));
        }
        cues = std::move(followed);
        duration = clip->duration;
        time = state == State::ended && time > 0 ? duration : std::min(time, duration);
        return {};
    }

    /// False if its part of the pose is as it was.
    bool advance(Context& context, double seconds) {
        const bool hasFaded = fade.advance(seconds);
        return tick(context, seconds) || hasFaded;
    }

    /// It goes on moving while it fades, but announces nothing more.
    void stop(Context& context, double seconds) override {
        Player::stop(context, seconds);
        fade.out(seconds);
    }
};

} // namespace fwgl::animation
