// What bones' names say: which bone of one skeleton is which of another, and what part of a body each is.
#pragma once

#include "animation/retargeting/bone_tree.hpp"

namespace fwgl::animation {

/// Rigs disagree about the vaguer words: a "leg" may be a thigh or a shin, and a "shoulder" a clavicle or an upper arm.
enum class BodyPart : uint8_t {
    none,
    hips,
    hip,
    spine,
    neck,
    head,
    thigh,
    shin,
    knee,
    leg,
    ankle,
    foot,
    toes,
    clavicle,
    shoulder,
    upperArm,
    forearm,
    elbow,
    arm,
    hand,
    wrist,
    thumb,
    index,
    middle,
    ring,
    little
};

enum class Side : uint8_t { left, right, center };

struct BoneLabel {
    BodyPart part = BodyPart::none;
    Side side = Side::center;
    uint8_t rank = 0; ///< Among bones of one part and side, the highest is the likeliest to deform the mesh.
};

Result<Buffer<BoneLabel>> labelBones(const BoneTree& tree);

struct BonePair {
    uint32_t source = 0;
    uint32_t target = 0;
};

struct BoneMap {
    /// For each bone of the source, the target's bone of the same name, or `noBone`.
    Buffer<uint32_t> targets;
    /// The pairs that the user gave. `targets` has them too.
    Buffer<BonePair> given;

    /// Names match whatever their prefix, case and separators. Where the hierarchies match, sibling order resolves
    /// duplicate and empty names.
    /// @param pairs As in `Hips: pelvis; Spine: spine_01`.
    static Result<BoneMap> match(const BoneTree& source, const BoneTree& target, std::string_view pairs);

    /// Gives both bones of each given pair the label that one of them has.
    void shareLabels(std::span<BoneLabel> source, std::span<BoneLabel> target) const;
};

/// Some of the tree's names, for a message. For a skinned model, they are those of its joints.
std::string listBones(const BoneTree& tree);

} // namespace fwgl::animation
