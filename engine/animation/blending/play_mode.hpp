#pragma once

#include "animation/blending/mixer.hpp"

namespace fwgl::animation {

/// What becomes of the travel of a clip's root bone: it is played, it is removed, or it moves the node.
enum class RootMode : uint8_t { played, inPlace, motion };

/// How a playback, or a controller's state, applies its clips.
struct PlayMode {
    RootMode root = RootMode::played;
    bool isAdditive = false;

    /// Reads `rootMotion`, `inPlace` and `additive`. What the element leaves out stays as it is.
    Status read(const Element& element);

    /// Adds the clip to the current layer of the mixer of `owner`.
    Status mix(AnimationContext& context, Mixer& mixer, Slot owner, const ClipSample& sample) const {
        if (root == RootMode::played && !isAdditive) [[likely]]
            return mixer.add(context.world->graph, sample);
        return mixAltered(context, mixer, owner, sample);
    }

private:
    Status mixAltered(AnimationContext& context, Mixer& mixer, Slot owner, ClipSample sample) const;
};

} // namespace fwgl::animation
