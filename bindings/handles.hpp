// The one World, and the checks that turn TypeScript's handles into its slots.
#pragma once

#include "exchange.hpp"
#include "scene/world.hpp"

namespace fwgl::bindings {

extern World world;

[[gnu::cold]] Status disposed(const char* what);

Result<Slot> nodeAt(double handle);
/// The handle 0 gives slot 0.
Result<Slot> slotIn(const PoolSlots& pool, double handle, const char* what);
inline Result<Slot> materialAt(double handle) { return slotIn(world.assets.materials, handle, "material"); }
inline Result<Slot> textureAt(double handle) { return slotIn(world.assets.textures, handle, "texture"); }

/// Answers with the handles from `node` up to `top`, both included. Nothing for slot 0.
Status sendPath(Slot top, Slot node);

inline double handleOfNode(Slot node) { return world.graph.handleOf(node).pack(); }

} // namespace fwgl::bindings
