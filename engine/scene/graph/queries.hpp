// Queries on a subtree. They read the graph, and include hidden nodes.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct SubtreeStats {
    Box bounds; ///< Tight around the vertices, in world space. With no geometry, it is the node's origin.
    double area = 0;
    double nodes = 0;
    double triangles = 0;
};

/// The area takes a pass over every triangle, so it is only summed on request.
Result<SubtreeStats> measure(const World& world, Slot top, bool withArea);

/// The images that the subtree's textures show, each once.
Result<Buffer<Slot>> imagesInUse(const World& world, Slot top);

} // namespace fwgl
