// Takes properties from what they are to other values, where it leaves them. All of a world's tweens are rows of one
// table, a row for each property, so that starting one allocates nothing of its own.
#pragma once

#include "animation/easing.hpp"
#include "animation/tween_values.hpp"

namespace fwgl::animation {

class Tweens {
public:
    struct Timing {
        double seconds = 1;
        double delay = 0;
        Easing easing = Easing::ease;
        bool loops = false;
        bool returns = false;
    };

    /// It takes the goals' properties over from the node's other tweens. `id` is the caller's name for it, and not 0.
    /// On failure nothing has changed.
    Status start(Context& context, Slot node, uint32_t id, const Timing& timing,
                 std::span<const TweenValues::Goal> goals);
    Status advance(Context& context, Slot scene, double seconds);
    void stop(Context& context, Slot node);

    [[nodiscard]] bool has(Slot node, uint32_t id) const;
    /// Calls `visit` with the id of each of a node's tweens, once or more.
    template <class Visit>
    void forEachId(Slot node, Visit visit) const {
        for (uint32_t row = firstOf(node); row; row = tracks_[row - 1].next) visit(tracks_[row - 1].id);
    }
    /// The values that a node's tweens found.
    [[nodiscard]] bool listRest(Slot node, Buffer<Snapshot>& snapshots) const;

    /// The ids of those that have arrived, or been stopped or taken over, until the caller clears them.
    Buffer<uint32_t> finished;

private:
    struct Track {
        dvec4 to{0};
        double time = 0; ///< Below 0 during its delay.
        double duration = 0;
        Target target;
        Slot node = 0;
        uint32_t id = 0;   ///< 0 in an unused row.
        uint32_t next = 0; ///< The node's next row, or the next unused one. Rows are numbered from 1.
        Easing easing = Easing::ease;
        bool loops : 1 = false;
        bool returns : 1 = false;
        bool isDiscrete : 1 = false;
        bool hasBegun : 1 = false;
        bool hasHome : 1 = false;
    };
    /// The two differ while a clip moves the property too.
    struct Origin {
        dvec4 shown{0};
        dvec4 rest{0};
    };
    /// What a track notes when it begins.
    struct Progress {
        Origin from;
        Origin home; ///< Where it comes back to.
        Snapshot before;
    };

    [[nodiscard]] uint32_t firstOf(Slot node) const { return node < firstRows_.size() ? firstRows_[node] : 0; }
    void addTrack(Context& context, Track track);
    Status begin(Context& context, uint32_t row);
    Status move(Context& context, uint32_t row, double part);
    /// Makes its value an edit, which a clip that has ended gives way to.
    static void leave(Context& context, const Track& track);
    void remove(uint32_t row);
    void finishIfGone(Slot node, uint32_t id);
    void shrink();

    Buffer<Track> tracks_;
    Buffer<Progress> progress_;  ///< By row.
    Buffer<uint32_t> firstRows_; ///< By node.
    uint32_t firstFree_ = 0;
    uint32_t count_ = 0;
};

} // namespace fwgl::animation
