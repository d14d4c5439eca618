#pragma once

#include "animation/player.hpp"
#include "animation/target.hpp"

namespace fwgl::animation {

/// Takes some of a node's properties from what they are to other values, where it leaves them.
class Tween : public Player {
public:
    /// From a `tween` whose child has the values.
    Status read(Context& context, Slot node, const Clause& clause, Warnings& warnings);
    Status advance(Context& context, double seconds);
    /// Gives up the properties that a later one wants.
    void yieldTo(Context& context, Tween& later);
    [[nodiscard]] bool listRest(Buffer<Snapshot>& snapshots) const;

private:
    struct Change {
        Target target;
        bool isDiscrete = false;
        dvec4 to{0};
        dvec4 from{0};
        dvec4 home{0}; ///< Where it comes back to, if that is not where it began.
        bool hasHome = false;
        Snapshot before;
    };

    Status addChanges(Context& context, Slot node, const Named& wanted);

    Buffer<Change> changes_;
    double delay_ = 0;
    uint8_t easing_ = 0;
    bool returns_ = false;
    bool hasBegun_ = false;
};

} // namespace fwgl::animation
