// The places of many nodes at once, for what moves them in fixed steps.
#pragma once

#include "scene/world.hpp"

namespace fwgl::animation {

struct Place {
    dvec3 position{0};
    dvec4 rotation{0, 0, 0, 1}; ///< A quaternion.

    bool operator==(const Place&) const = default;
};

/// In the parent's coordinates.
Place placeOf(const Graph& graph, Slot node);
Place worldPlaceOf(const Graph& graph, Slot node);
/// Its scale stays.
Status setWorldPlace(World& world, Slot node, const Place& place);

/// Puts nodes between two steps for the length of a draw, and then back exactly as they were.
class Smoother {
public:
    /// A node that is no longer where the step left it has been put there on purpose, and stays.
    Status show(World& world, Slot node, const Place& before, const Place& after, double blend);
    void restore(World& world);

private:
    struct Shown {
        Handle node;
        Place place;
        Authored authored;
        Pose pose;
    };
    Buffer<Shown> shown_;
};

} // namespace fwgl::animation
