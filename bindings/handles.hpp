// The engine's single World, and the checks that convert TypeScript's handles to slots in it.
#pragma once

#include "exchange.hpp"
#include "scene/world.hpp"

namespace fwgl::bindings {

extern World world;

[[gnu::cold]] Status disposed(const char* what);

Result<Slot> nodeAt(double handle);
/// Returns slot 0 for the null handle.
Result<Slot> slotIn(const PoolSlots& pool, double handle, const char* what);
inline Result<Slot> materialAt(double handle) { return slotIn(world.assets.materials, handle, "material"); }
inline Result<Slot> textureAt(double handle) { return slotIn(world.assets.textures, handle, "texture"); }

/// Outbox: the handles of `node` and its ancestors, up to and including `top`. It is empty if `node` is 0.
Status sendPath(Slot top, Slot node);

inline double handleOfNode(Slot node) { return world.graph.handleOf(node).pack(); }

} // namespace fwgl::bindings
