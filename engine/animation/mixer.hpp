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
};

/// The nodes that a layer may move.
class Mask {
public:
    /// From `mask` and `except`, each a list of bones that stand for all that is in them.
    Status read(const World& world, Slot owner, const Clause& clause);

private:
    friend class Mixer;
    struct Root {
        Handle node;
        bool isIncluded = true;
    };

    [[nodiscard]] bool includes(const Graph& graph, Handle node) const;

    Buffer<Root> roots_;
    bool isAllIncluded_ = true;
    Buffer<bool> channels_;
};

/// A pose is `add` for each clip of a layer, `closeLayer` for each layer from the bottom, and then `apply`.
class Mixer {
public:
    Result<uint32_t> channelOf(const Target& target);

    Status add(const Graph& graph, const BoundClip& clip, double time, double weight, Mask& mask);
    /// Where the weights of its clips come to less than 1, what is below shows through.
    void closeLayer(Context& context, double weight);
    /// What no clip has moved this time gets back the value that it had before any did.
    Status apply(Context& context);

    /// Says that the pose will not change by itself. Whatever is set from now until `adoptEdits` is an edit.
    void settle(Context& context);
    void adoptEdits(Context& context);
    /// Before a node goes, since its material and texture may outlive it.
    void giveBackShared(Context& context, Slot node);

    /// The authored values of all that is being moved now.
    [[nodiscard]] bool listRest(Buffer<Snapshot>& snapshots) const;

private:
    struct Channel {
        vec4 value{0};
        vec4 ofLayer{0};
        Target target;
        float weight = 0; ///< In the layer so far.
        bool isMoved = false;
        bool wasMoved = false;
    };
    /// Apart, since a crowd's channels should fit in the cache.
    struct Rest {
        Snapshot snapshot;
        vec4 value{0};
        vec4 settled{0};
    };

    [[nodiscard]] uint32_t numberOf(const Target& target) const;
    /// That of another mixer which is moving the same thing, and so knows its authored value.
    const Rest* restElsewhere(Context& context, const Target& target) const;
    Status giveBack(Context& context, size_t channel);

    bool isSettled_ = false;
    Buffer<Channel> channels_;
    Buffer<Rest> rests_;
    HashIndex index_;
};

} // namespace fwgl::animation
