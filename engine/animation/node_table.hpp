#pragma once

#include "core/pool.hpp"
#include "scene/graph/graph.hpp"

namespace fwgl::animation {

/// Sparse per-node storage. `T` must have a `node` member.
template <class T>
class NodeTable {
public:
    /// Null if the node has none.
    [[nodiscard]] T* find(Slot node) { return node < slots_.size() && slots_[node] ? &items_[slots_[node]] : nullptr; }

    Result<T*> findOrAdd(Graph& graph, Slot node) {
        if (T* item = find(node)) return item;
        if (node >= slots_.size() && !slots_.resize(graph.nodes.size())) return outOfMemory();
        FWGL_LET(slot, items_.add());
        slots_[node] = slot;
        items_[slot].node = node;
        graph.nodes[node].hasAnimation = true;
        return &items_[slot];
    }

    void remove(Slot node) {
        if (node < slots_.size()) items_.remove(std::exchange(slots_[node], 0));
    }

    /// Stops at the first failure.
    template <class Visit>
    Status forEach(Visit visit) {
        for (Slot slot = 1; slot < items_.endSlot(); ++slot) {
            if (items_.isUsed(slot)) FWGL_TRY(visit(items_[slot]));
        }
        return {};
    }

private:
    Pool<T> items_;
    Buffer<Slot> slots_;
};

} // namespace fwgl::animation
