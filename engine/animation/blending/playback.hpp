#pragma once

#include "animation/blending/play_mode.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {

/// A playing instance of a clip.
class Playback : public Player {
public:
    explicit Playback(std::shared_ptr<const BoundClip> played) : clip(std::move(played)) {
        name = clip->name;
        duration = clip->duration;
        markers = clip->markers;
    }

    std::shared_ptr<const BoundClip> clip;
    double layer = 0;
    BoneMask mask;
    Fade fade;
    PlayMode mode;

    [[nodiscard]] bool hasRootMotion() const override { return mode.root == RootMode::motion; }

    /// Call after the clip has been replaced. Listeners on times are kept.
    Status syncWithClip() {
        if (!hasRoomFor((markers.size() + clip->markers.size()) * sizeof(EventMarker))) return outOfMemory();
        EventMarkers followed = clip->markers;
        for (const EventMarker& marker : markers) {
            if (marker.name.empty()) FWGL_TRY(followed.add(marker.time, ""));
        }
        markers = std::move(followed);
        duration = clip->duration;
        time = state == State::ended && time > 0 ? duration : std::min(time, duration);
        return {};
    }

    /// False if its contribution to the pose is unchanged.
    bool advance(AnimationContext& context, double seconds) {
        const bool hasFaded = fade.advance(seconds);
        return tick(context, seconds) || hasFaded;
    }

    /// It keeps playing while it fades out, but emits no more events.
    void stop(AnimationContext& context, double seconds) override {
        Player::stop(context, seconds);
        fade.out(seconds);
    }
};

} // namespace fwgl::animation
