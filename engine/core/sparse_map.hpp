#pragma once

#include "core/pool.hpp"

namespace fwgl {

/// A map from slots to items, for when few slots have one. Items keep their addresses.
template <class T>
class SparseMap {
public:
    [[nodiscard]] bool empty() const { return items_.count() == 0; }
    [[nodiscard]] bool has(Slot key) const { return key < slots_.size() && slots_[key] != 0; }
    /// Null if the key has none.
    [[nodiscard]] T* find(Slot key) { return has(key) ? &items_[slots_[key]] : nullptr; }
    [[nodiscard]] const T* find(Slot key) const { return has(key) ? &items_[slots_[key]] : nullptr; }

    Result<T*> findOrAdd(Slot key) {
        if (T* item = find(key)) return item;
        if (key >= slots_.size() && !slots_.resize(size_t{key} + 1)) return outOfMemory();
        FWGL_LET(slot, items_.add());
        slots_[key] = slot;
        return &items_[slot];
    }

    void remove(Slot key) {
        if (has(key)) items_.remove(std::exchange(slots_[key], 0));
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

} // namespace fwgl
