// Tweens animate properties from their current values to end values, and leave them there. All of a world's tweens
// share one table, with a row per property, so starting one needs no allocation of its own.
#pragma once

#include "animation/tweens/easing.hpp"
#include "animation/tweens/tween_values.hpp"

namespace fwgl::animation {

class Tweens {
public:
    struct Timing {
        double seconds = 1;
        double delay = 0;
        Easing easing = Easing::ease;
        bool loops = false;
        bool yoyo = false;
    };

    /// Takes over these properties from the node's other tweens. `id` is chosen by the caller, and is not 0. On failure
    /// nothing has changed.
    Status start(AnimationContext& context, Slot node, uint32_t id, const Timing& timing,
                 std::span<const TweenValues::EndValue> endValues);
    Status advance(AnimationContext& context, Slot scene, double seconds);
    void stop(AnimationContext& context, Slot node);

    [[nodiscard]] bool has(Slot node, uint32_t id) const;
    /// Calls `visit` with the id of each of a node's tweens, once or more.
    template <class Visit>
    void forEachId(Slot node, Visit visit) const {
        for (uint32_t row = firstOf(node); row; row = tracks_[row - 1].next) visit(tracks_[row - 1].id);
    }
    /// Lists the values from before the node's tweens began.
    [[nodiscard]] bool listRest(Slot node, Buffer<ValueSnapshot>& snapshots) const;

    /// The ids of tweens that have completed, or been stopped or taken over, until the caller clears them.
    Buffer<uint32_t> finished;

private:
    struct TweenTrack {
        dvec4 to{0};
        double time = 0; ///< Below 0 during its delay.
        double duration = 0;
        AnimationTarget target;
        Slot node = 0;
        uint32_t id = 0;   ///< 0 in an unused row.
        uint32_t next = 0; ///< The node's next row, or the next unused one. Rows are numbered from 1.
        Easing easing = Easing::ease;
        bool loops : 1 = false;
        bool yoyo : 1 = false;
        bool isDiscrete : 1 = false;
        bool hasBegun : 1 = false;
        bool hasHome : 1 = false;
    };
    /// The displayed value and the rest value differ while a clip drives the property too.
    struct Origin {
        dvec4 shown{0};
        dvec4 rest{0};
    };
    /// Recorded when a track begins.
    struct Progress {
        Origin from;
        Origin home; ///< Where a yoyo returns to.
        ValueSnapshot before;
    };

    [[nodiscard]] uint32_t firstOf(Slot node) const { return node < firstRows_.size() ? firstRows_[node] : 0; }
    void addTrack(AnimationContext& context, TweenTrack track);
    Status begin(AnimationContext& context, uint32_t row);
    Status move(AnimationContext& context, uint32_t row, double t);
    /// Commits the tween's value as an edit, which overrides an ended clip.
    static void commit(AnimationContext& context, const TweenTrack& track);
    void remove(uint32_t row);
    void finishIfGone(Slot node, uint32_t id);
    void shrink();

    Buffer<TweenTrack> tracks_;
    Buffer<Progress> progress_;  ///< By row.
    Buffer<uint32_t> firstRows_; ///< By node.
    uint32_t firstFree_ = 0;
    uint32_t count_ = 0;
};

} // namespace fwgl::animation
