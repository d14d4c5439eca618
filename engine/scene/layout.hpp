// Keeps spaces in step with the graph. Each change costs the subtree that it touches.
//
// A scene starts as one space. A node that keeps moving a large subtree as one piece becomes the anchor of
// a space of its own, and from then on moves it for the price of one matrix.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// Gives `node` a space in `scene`, with its shown descendants in it. On failure nothing has changed.
Status makeAnchor(World& world, Slot node, Slot scene);

/// Makes room for `top`'s subtree under `parent`, so that place() cannot fail. `top` counts even if hidden.
Status prepareToPlace(World& world, Slot top, Slot parent);
/// Gives rows to a subtree that has just been linked or shown, if its parent has one.
void place(World& world, Slot top);
void unplace(World& world, Slot top);

/// After the node's own scale has changed between mirrored and not.
void flipMirror(World& world, Slot top);

/// Closes the holes of a space that is mostly holes.
void compactIfSparse(World& world, Space& space);

inline void markMoved(World& world, Slot node) {
    if (Space* space = world.graph.spaceOf[node]) space->moved.add(world.graph.poses[node].row());
}

inline void markRestyled(World& world, Slot node) {
    if (Space* space = world.graph.spaceOf[node]) space->restyled.add(world.graph.poses[node].row());
}

} // namespace fwgl
