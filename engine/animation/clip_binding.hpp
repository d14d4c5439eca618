// Binds one node's clip to the bones of another, by their names.
#pragma once

#include "animation/mixer.hpp"

namespace fwgl::animation {

/// A node, and the mixer that its clips are bound to.
struct Performer {
    Slot node = 0;
    Mixer* mixer = nullptr;
};

/// Tracks that match nothing are a warning, and an error if all of them do.
Result<std::shared_ptr<const BoundClip>> bindByNames(Context& context, const BoundClip& clip, Performer from,
                                                     Performer to, Warnings& warnings);

} // namespace fwgl::animation
