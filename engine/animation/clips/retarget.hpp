// Retargeting: binds one node's clip to the bones of another, by name.
#pragma once

#include "animation/blending/mixer.hpp"

namespace fwgl::animation {

/// A node, and the mixer that its clips are bound to.
struct RetargetRoot {
    Slot node = 0;
    Mixer* mixer = nullptr;
};

/// An unmatched track is a warning, or an error if no track matches.
Result<std::shared_ptr<const BoundClip>> retargetClip(AnimationContext& context, const BoundClip& clip,
                                                      RetargetRoot from, RetargetRoot to, Warnings& warnings);

} // namespace fwgl::animation
