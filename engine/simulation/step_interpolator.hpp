// Reads, writes and interpolates the transforms of nodes that a fixed-timestep simulation moves.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct RigidTransform {
    dvec3 position{0};
    dvec4 rotation{0, 0, 0, 1}; ///< A quaternion.

    bool operator==(const RigidTransform&) const = default;
};

/// Relative to the parent.
RigidTransform localRigidTransform(const Graph& graph, Slot node);
RigidTransform worldRigidTransform(const Graph& graph, Slot node);
/// Keeps the node's scale.
Status setWorldRigidTransform(World& world, Slot node, const RigidTransform& rigid);

/// Interpolates nodes between two simulation steps for one draw, and then restores them exactly.
class StepInterpolator {
public:
    /// A node that the program has moved since the step is left where it is.
    Status show(World& world, Slot node, const RigidTransform& before, const RigidTransform& after, double blend);
    void restore(World& world);

private:
    struct Saved {
        Handle node;
        RigidTransform rigid;
        AuthoredTransform authored;
        Transform transform;
    };
    Buffer<Saved> saved_;
};

} // namespace fwgl
