// Blends clips, layer over layer, and writes the result to their targets.
#pragma once

#include "animation/player.hpp"
#include "animation/target.hpp"

namespace fwgl::animation {

struct PinnedClip;
struct RetargetedClip;

/// A clip whose tracks are bound to the channels of one Mixer.
struct BoundClip {
    struct Binding {
        uint32_t track = 0;
        uint32_t channel = 0;
    };

    std::string name;
    double duration = 0;
    std::shared_ptr<const Curves> curves;
    Buffer<Binding> bindings;
    EventMarkers markers;
    bool isDeclared = false; ///< Its tracks are those of a <clip>.

    /// For another node's clip: that node, and the keyframes that were retargeted.
    Handle source;
    std::shared_ptr<const Curves> sourceCurves;

    /// What has been derived from it.
    mutable std::array<std::shared_ptr<const PinnedClip>, 2> pinned;
    mutable std::vector<std::shared_ptr<const RetargetedClip>> retargeted;
};

class Mixer;

/// The nodes that a layer may move.
class BoneMask {
public:
    /// Reads `mask` and `except`, each a list of bones that includes their descendants.
    Status read(const World& world, Slot owner, const Element& element, Warnings& warnings);

    /// Also excludes one channel, until `reset`.
    [[nodiscard]] bool exclude(const Graph& graph, const Mixer& mixer, uint32_t channel);
    void reset();
    Result<bool> includesChannel(const Graph& graph, const Mixer& mixer, uint32_t channel);

private:
    friend class Mixer;
    struct Root {
        Handle node;
        bool isIncluded = true;
    };

    [[nodiscard]] bool isPartial() const { return !roots_.empty() || hasExclusions_; }
    [[nodiscard]] bool includes(const Graph& graph, Handle node) const;
    /// Evaluates the mask for channels that the mixer has gained since the last call.
    [[nodiscard]] bool extendTo(const Graph& graph, const Mixer& mixer);

    Buffer<Root> roots_;
    bool isAllIncluded_ = true;
    bool hasExclusions_ = false;
    Buffer<bool> channels_;
};

/// One clip's part in a pose.
struct ClipSample {
    const BoundClip* clip = nullptr;
    double time = 0;
    double weight = 1;
    BoneMask* mask = nullptr;
    /// An ended clip only holds its last pose, so a value that the program sets over it counts as an edit.
    bool hasEnded = false;
};

/// To evaluate a pose: `begin`, `add` each clip of a layer and then `blendLayer`, from the base layer up, and finally
/// `apply`.
class Mixer {
public:
    Result<uint32_t> channelOf(const AnimationTarget& target);
    [[nodiscard]] const AnimationTarget& targetOf(uint32_t channel) const { return channels_[channel].target; }
    [[nodiscard]] size_t channelCount() const { return channels_.size(); }

    void begin() { additives_.clear(); }
    Status add(const Graph& graph, const ClipSample& sample);
    /// Adds the clip's difference from its own first frame to what the layer and those below it give.
    Status addAdditive(const ClipSample& sample) { return additives_.push(sample) ? Status() : outOfMemory(); }
    /// Where the clips' weights sum to less than 1, the layers below show through.
    Status blendLayer(AnimationContext& context, double weight);
    /// Writes the pose. A target that no clip drove this time returns to its rest value.
    Status apply(AnimationContext& context);

    /// Lists the channels that only ended clips hold, and that have been edited since the last pose.
    Status findEdits(AnimationContext& context, Buffer<uint32_t>& channels);
    /// Call before a node is destroyed, since its material and texture may outlive it.
    void releaseShared(AnimationContext& context, Slot node);
    /// Call before the mixer's own node is destroyed.
    void releaseAll(AnimationContext& context, Slot owner);

    /// Lists the rest values of all driven targets or, given `top`, of those that may affect its subtree.
    Status listRest(AnimationContext& context, Slot top, Buffer<ValueSnapshot>& snapshots);

private:
    struct MixerChannel {
        vec4 value{0};
        vec4 layerValue{0};
        AnimationTarget target;
        float weight = 0;   ///< Accumulated in the current layer.
        uint32_t rest = 0;  ///< Its entry in RestValues, while it is driven.
        uint32_t edits = 0; ///< That entry's edit count, when last seen.
        bool isDriven = false;
        bool isPlaying = false; ///< A clip that has not ended is part of this pose.
        bool wasPlaying = false;
    };

    [[nodiscard]] uint32_t numberOf(const AnimationTarget& target) const;
    /// Acquires the channel's rest value, or a new one if its node's material or texture has been replaced.
    static Status acquireRest(AnimationContext& context, MixerChannel& channel);
    static Status releaseRest(AnimationContext& context, MixerChannel& channel, bool restores = true);
    Status applyAdditive(AnimationContext& context, const ClipSample& sample, double layerWeight);

    bool isHolding_ = false; ///< Some channel is driven only by ended clips.
    bool hasShared_ = false;
    Buffer<MixerChannel> channels_;
    HashIndex index_;
    Buffer<ClipSample> additives_; ///< Of the current layer.
};

} // namespace fwgl::animation
