// An FBX node's transform may be spread over pivot nodes above it, and its tracks are then relative to those. Where the
// bone of that name in another file has other pivots, or none, the tracks cannot be copied as they are.
#pragma once

#include "animation/retargeting/baking.hpp"
#include "animation/retargeting/bone_names.hpp"

namespace fwgl::animation {

struct PivotedTracks {
    std::vector<Channel> channels;
    Buffer<bool> isConverted; ///< By the source's bone: whether `channels` stand for its tracks.
};

/// Gives each such bone of the target the transform that its counterpart has relative to its parent bone.
Result<PivotedTracks> convertPivotedTracks(const BoneTree& source, const BoneTree& target, const BoneMap& map,
                                           const BoneTracks& tracks);

} // namespace fwgl::animation
