// Reads, writes and interpolates the transforms of nodes that a fixed-timestep simulation moves.
#pragma once

#include "scene/world.hpp"

namespace fwgl::animation {

struct Place {
    dvec3 position{0};
    dvec4 rotation{0, 0, 0, 1}; ///< A quaternion.

    bool operator==(const Place&) const = default;
};

/// Relative to the parent.
Place placeOf(const Graph& graph, Slot node);
Place worldPlaceOf(const Graph& graph, Slot node);
/// Keeps the node's scale.
Status setWorldPlace(World& world, Slot node, const Place& rigid);

/// Interpolates nodes between two simulation steps for one draw, and then restores them exactly.
class Smoother {
public:
    /// A node that the program has moved since the step is left where it is.
    Status show(World& world, Slot node, const Place& before, const Place& after, double blend);
    void restore(World& world);

private:
    struct Saved {
        Handle node;
        Place rigid;
        Authored authored;
        Pose transform;
    };
    Buffer<Saved> saved_;
};

} // namespace fwgl::animation
