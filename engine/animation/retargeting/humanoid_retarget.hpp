// Retargets a clip between two humanoids.
//
// Each bone of the target turns, in model space, as its counterpart has turned from the source's reference pose. Limbs
// are first aligned with the source's, which takes an A-pose to a T-pose. The trunk and the feet are not: they stand
// upright and flat in both poses, and their bones point different ways only because the rigs were drawn differently.
#pragma once

#include "animation/retargeting/baking.hpp"
#include "animation/retargeting/humanoid.hpp"

namespace fwgl::animation {

struct Character {
    const BoneTree* tree = nullptr;
    Humanoid humanoid;
};

/// Whether the source's keyframes pose the target as they are.
Result<bool> haveSameSkeleton(const Character& source, const BoneTree& target, const BoneMap& map,
                              const BoneTracks& tracks);

/// The channels that make the target move as the tracks make the source.
Result<std::vector<Channel>> retargetHumanoid(const Character& source, const Character& target, const BoneMap& map,
                                              const BoneTracks& tracks);

} // namespace fwgl::animation
