// Splits a clip into the path that its root bone takes over the ground, and a clip that stays in one place.
#pragma once

#include "animation/blending/play_mode.hpp"
#include "animation/retargeting/baking.hpp"
#include "animation/root_motion/motion.hpp"

namespace fwgl::animation {

struct PinnedRoot {
    uint32_t root = 0;             ///< Its bone, or 0 if the clip moves nothing.
    std::vector<Channel> channels; ///< These replace the clip's own.
    RootPath path;
};

/// With RootMode::inPlace, any turn stays in the clip.
Result<PinnedRoot> pinRoot(const BoneTree& tree, const BoneTracks& tracks, RootMode mode);

/// The same for a clip that is playing, in two parts that are mixed together. It shares the clip's keyframes.
struct PinnedClip {
    BoundClip unchanged;
    BoundClip replaced;
    RootPath path;
    uint32_t rootChannel = 0;
};

/// Made on first use, and kept with the clip.
Result<const PinnedClip*> pinnedClipOf(AnimationContext& context, Mixer& mixer, Slot owner, const BoundClip& clip,
                                       RootMode mode);

} // namespace fwgl::animation
