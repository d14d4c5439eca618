// Baking: a clip is sampled into a Pose, which is changed and then recorded as new keyframes. In the channels that are
// made here, a part is a bone's number in its BoneTree.
#pragma once

#include "animation/blending/mixer.hpp"
#include "animation/retargeting/bone_tree.hpp"

namespace fwgl::animation {

struct SampleTimes {
    Buffer<float> times;
    Interpolation interpolation = Interpolation::linear;
};

/// The tracks of one clip that drive the positions, rotations and scales of a tree's bones, other than its top.
class BoneTracks {
public:
    static Result<BoneTracks> of(const BoneTree& tree, const BoundClip& clip, const Mixer& mixer);
    static Result<BoneTracks> of(const BoneTree& tree, const Clip& clip);

    [[nodiscard]] bool has(uint32_t bone, AnimatedProperty property) const { return find(bone, property) != nullptr; }
    [[nodiscard]] bool hasAny(uint32_t bone) const { return numbers_[bone] != Numbers(); }
    /// Whether it has a track that is not constant.
    [[nodiscard]] bool varies(uint32_t bone, AnimatedProperty property) const;

    /// The key times of the pose's included bones, with more between those that are far apart.
    [[nodiscard]] Result<SampleTimes> timesFor(const Pose& pose) const;
    /// Poses the included bones.
    void sample(float time, Pose& pose) const;

private:
    using Numbers = std::array<uint32_t, 3>; ///< Of tracks, from 1, by AnimatedProperty.
    [[nodiscard]] const Track* find(uint32_t bone, AnimatedProperty property) const;

    std::shared_ptr<const Curves> curves_;
    double duration_ = 0;
    Buffer<Numbers> numbers_;
};

class KeyRecorder {
public:
    /// An optional channel is left out if it only holds the bone's rest value.
    Status add(uint32_t bone, AnimatedProperty property, bool isOptional = false);
    /// Call it once for each sample time.
    Status record(const BoneTree& tree, const Pose& pose);
    Result<std::vector<Channel>> finish(const BoneTree& tree, const SampleTimes& samples);

private:
    std::vector<Channel> channels_;
    Buffer<bool> isOptional_;
};

/// A track's keyframes, as a channel that drives `target`. The caller sets its part.
Result<Channel> channelFromTrack(AnimationContext& context, const Curves& curves, const Track& track,
                                 const AnimationTarget& target);

} // namespace fwgl::animation
