// Blends clips, layer over layer, into the things that they move.
#pragma once

#include "animation/player.hpp"
#include "animation/target.hpp"

namespace fwgl::animation {

/// A clip, tied to the channels of one Mixer.
struct BoundClip {
    struct Binding {
        uint32_t track = 0;
        uint32_t channel = 0;
    };

    std::string name;
    double duration = 0;
    std::shared_ptr<const Curves> curves;
    Buffer<Binding> bindings;
    Cues cues;
    Handle source; ///< The node whose clip it is, if that is not the one that plays it.
};

class Mixer;

/// The nodes that a layer may move.
class Mask {
public:
    /// From `mask` and `except`, each a list of bones that stand for all that is in them.
    Status read(const World& world, Slot owner, const Clause& clause, Warnings& warnings);

    /// Leaves out one channel too, until `reset`.
    [[nodiscard]] bool exclude(const Graph& graph, const Mixer& mixer, uint32_t channel);
    void reset();

private:
    friend class Mixer;
    struct Root {
        Handle node;
        bool isIncluded = true;
    };

    [[nodiscard]] bool includes(const Graph& graph, Handle node) const;
    /// Decides for those of the mixer's channels that are new to it.
    [[nodiscard]] bool cover(const Graph& graph, const Mixer& mixer);

    Buffer<Root> roots_;
    bool isAllIncluded_ = true;
    bool hasExclusions_ = false;
    Buffer<bool> channels_;
};

/// A pose is `add` for each clip of a layer, `closeLayer` for each layer from the bottom, and then `apply`.
class Mixer {
public:
    Result<uint32_t> channelOf(const Target& target);
    [[nodiscard]] const Target& targetOf(uint32_t channel) const { return channels_[channel].target; }
    [[nodiscard]] size_t channelCount() const { return channels_.size(); }

    /// A clip that `hasEnded` only holds its pose, so what the program sets over it is an edit.
    Status add(const Graph& graph, const BoundClip& clip, double time, double weight, Mask& mask,
               bool hasEnded = false);
    /// Where the weights of its clips come to less than 1, what is below shows through.
    Status closeLayer(Context& context, double weight);
    /// What no clip has moved this time gets back the value that it had before any did.
    Status apply(Context& context);

    /// Lists the channels that only ended clips hold, and that have been edited since the last pose.
    Status findEdits(Context& context, Buffer<uint32_t>& channels);
    /// Before a node goes, since its material and texture may outlive it.
    void giveBackShared(Context& context, Slot node);
    /// Before the mixer's own node goes.
    void giveBackAll(Context& context, Slot owner);

    /// The authored values of all that is being moved now, or with a `top`, of those that its subtree may show.
    Status listRest(Context& context, Slot top, Buffer<Snapshot>& snapshots);

private:
    struct Channel {
        vec4 value{0};
        vec4 ofLayer{0};
        Target target;
        float weight = 0;   ///< In the layer so far.
        uint32_t rest = 0;  ///< Its entry in RestValues, while it is moved.
        uint32_t edits = 0; ///< That entry's count, as it was last seen.
        bool isMoved = false;
        bool isPlaying = false; ///< A clip that has not ended is part of this pose.
        bool wasPlaying = false;
    };

    [[nodiscard]] uint32_t numberOf(const Target& target) const;
    /// Gives a channel its rest value, or a new one if its node has another material or texture.
    static Status take(Context& context, Channel& channel);
    static Status giveBack(Context& context, Channel& channel, bool restores = true);

    bool isHolding_ = false; ///< Some channel is moved by ended clips alone.
    bool hasShared_ = false;
    Buffer<Channel> channels_;
    HashIndex index_;
};

} // namespace fwgl::animation
