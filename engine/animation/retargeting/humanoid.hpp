// Recognises a two-legged skeleton. The limbs are found by their names, and the trunk by what lies between them.
#pragma once

#include "animation/retargeting/bone_names.hpp"

namespace fwgl::animation {

/// Bones from the body outward. 0 stands for one that the skeleton lacks.
using BoneChain = std::array<uint32_t, 4>;

struct Humanoid {
    struct Limbs {
        BoneChain leg{}; ///< The thigh, the shin, the foot and the toes.
        uint32_t clavicle = 0;
        BoneChain arm{}; ///< The upper arm, the forearm, the hand and the middle finger.
        std::array<BoneChain, 5> fingers{};
    };

    uint32_t hips = 0;
    uint32_t chest = 0;           ///< The top of the spine. It is the hips or is below them in the hierarchy.
    uint32_t head = 0;            ///< Below the chest in the hierarchy, or 0.
    std::array<Limbs, 2> sides{}; ///< The left, and then the right.

    /// The result is false unless the skeleton has hips, two arms and two legs.
    static Humanoid find(const BoneTree& tree, std::span<const BoneLabel> labels, const Pose& rest);
    explicit operator bool() const { return hips != 0; }

    /// The point halfway between a bone of the left leg and the same bone of the right.
    [[nodiscard]] dvec3 betweenLegs(const Pose& pose, size_t bone) const;
    /// From the top of the thigh to the ankle, when it is straight.
    [[nodiscard]] double legLength(const Pose& pose) const;
    /// The axis of model space that it stands along.
    [[nodiscard]] dvec3 upIn(const Pose& pose) const;
};

/// The neutral pose, from which retargeting measures movement. That is the skin's bind pose, since a file's nodes may
/// have been left in any frame of an animation. With no skin, it is the rest pose.
Result<Pose> referencePoseOf(const BoneTree& tree, const Humanoid& humanoid);

} // namespace fwgl::animation
