// Keeps spaces in step with the graph. A change takes time in proportion to the subtree that it affects.
//
// A scene starts as one space. A node that repeatedly moves a large subtree rigidly becomes the anchor of a space of
// its own, after which moving it updates only one matrix.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Gives `node` a space in `scene`, with its shown descendants in it. On failure nothing has changed.
Status makeAnchor(World& world, Slot node, Slot scene);

/// Reserves rows for `top`'s subtree under `parent`, so that addToSpace cannot fail. `top` counts even if hidden.
Status reserveRowsFor(Graph& graph, Slot top, Slot parent);
/// Gives rows to a subtree that has just been linked or shown, if its parent has one.
void addToSpace(Graph& graph, Slot top);
void removeFromSpace(World& world, Slot top);

/// Call when the determinant of the node's own scale has changed sign.
void flipMirror(Graph& graph, Slot top);

/// From the coordinates of the space's rows to the world's.
dmat4 spaceToWorld(const Graph& graph, const Space& space);
/// Moves the space's floating origin. Every matrix is recomputed by the next update.
void moveOrigin(Space& space, const dvec3& origin);

/// Compacts a space in which most rows are holes.
void compactIfSparse(Graph& graph, Space& space);

inline void markMoved(World& world, Slot node) {
    if (Space* space = world.graph.spaceOf[node]) space->dirtyTransforms.add(world.graph.transforms[node].row());
}

inline void markInstanceDirty(World& world, Slot node) {
    if (Space* space = world.graph.spaceOf[node]) space->dirtyInstances.add(world.graph.transforms[node].row());
}

} // namespace fwgl
