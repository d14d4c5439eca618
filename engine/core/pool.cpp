#include "core/pool.hpp"

#include "core/memory.hpp"

namespace fwgl {

uint32_t generation::first = 0;

Result<Slot> PoolSlots::claim() {
    if (!ensureReserve()) return outOfMemory();
    Slot slot = firstFree_;
    if (slot) {
        firstFree_ = entries_[slot].nextFree;
        entries_[slot].generation &= ~generation::vacant;
    } else {
        slot = std::max<Slot>(endSlot(), 1);
        if (slot > Handle::lastSlot || !entries_.resize(slot + 1)) return outOfMemory();
        entries_[slot].generation = generation::first;
    }
    ++count_;
    return slot;
}

void PoolSlots::vacate(Slot slot) {
    Entry& entry = entries_[slot];
    entry.item = nullptr;
    if (generation::vacate(entry.generation)) entry.nextFree = std::exchange(firstFree_, slot);
    --count_;
    ++removals_;
}

} // namespace fwgl
