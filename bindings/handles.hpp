// The one World, and the checks that turn TypeScript's handles into its slots.
#pragma once

#include "exchange.hpp"
#include "scene/world.hpp"

namespace fwgl::bindings {

extern World world;

/// Live nodes that are to be turned as the latest rotateNode turned its own, up to the first 0.
/// web/lib/native/turns.ts writes them, and says why. It starts from the beginning after each rotateNode.
struct QueuedTurns {
    std::array<Slot, 1024> nodes{};
    uint32_t next = 0;
};
extern QueuedTurns queuedTurns;

void applyQueuedTurns();

/// Every use of a node's handle does this first, so the queue cannot be seen from outside.
inline void finishTurns() {
    if (queuedTurns.nodes[queuedTurns.next] != 0) [[unlikely]]
        applyQueuedTurns();
}

[[gnu::cold]] Status disposed(const char* what);

Result<Slot> nodeAt(double handle);
/// The handle 0 gives slot 0.
Result<Slot> slotIn(const PoolSlots& pool, double handle, const char* what);

/// Answers with the handles from `node` up to `top`, both included. Nothing for slot 0.
Status sendPath(Slot top, Slot node);

inline double handleOfNode(Slot node) { return world.graph.handleOf(node).pack(); }

} // namespace fwgl::bindings
