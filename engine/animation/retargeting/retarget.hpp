// Makes one node's clips fit another node.
#pragma once

#include "animation/retargeting/humanoid_retarget.hpp"

namespace fwgl::animation {

/// A clip whose parts are the bones of the target's tree.
struct RetargetedClip {
    Clip clip;
    std::string unmatched; ///< The bones whose tracks it lacks, listed for a message.
    std::shared_ptr<const Buffer<char>> key;
};

class Retargeter {
public:
    struct Options {
        std::string_view bones;
        bool isInPlace = false;
    };

    /// @param mixer The one that the source's clips are bound to.
    Retargeter(AnimationContext& context, const Mixer& mixer) : context_(&context), mixer_(&mixer) {}
    Retargeter(const Retargeter&) = delete;
    Retargeter& operator=(const Retargeter&) = delete;
    ~Retargeter() = default;

    Status prepare(Slot source, Slot target, const Options& options);
    /// An unmatched track is a warning, or an error if no track matches.
    Result<std::shared_ptr<const RetargetedClip>> retarget(const BoundClip& clip, Warnings& warnings);
    /// The node for each part of the clips.
    [[nodiscard]] Result<Buffer<Handle>> parts() const { return target_.handles(); }

private:
    Status findHumanoids();
    Status makeKey(const Options& options);
    Status bake(const BoundClip& clip, RetargetedClip& made);
    /// @param isBaked By the source's bone: whether its position, rotation and scale have been dealt with.
    Status copyTracks(const BoundClip& clip, std::span<const bool> isBaked, RetargetedClip& made);

    AnimationContext* context_;
    const Mixer* mixer_;
    BoneTree source_;
    BoneTree target_;
    BoneMap map_;
    Character from_;
    Character to_;
    bool isInPlace_ = false;
    /// All that a result depends on, other than the clip. Equal characters have equal keys.
    std::shared_ptr<const Buffer<char>> key_;
};

/// A bound clip as records. It adds the node of each channel to `parts`.
Result<Clip> recordOf(AnimationContext& context, const Mixer& mixer, const BoundClip& clip, Buffer<Handle>& parts);

} // namespace fwgl::animation
