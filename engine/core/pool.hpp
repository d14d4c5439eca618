#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"

namespace fwgl {

/// The part of Pool that does not depend on the type.
class PoolSlots {
public:
    [[nodiscard]] bool holds(Handle handle) const {
        return handle.slot < entries_.size() && entries_[handle.slot].generation == handle.generation;
    }
    [[nodiscard]] bool isUsed(Slot slot) const { return entries_[slot].item != nullptr; }
    [[nodiscard]] Handle handleOf(Slot slot) const { return slot ? Handle{slot, entries_[slot].generation} : Handle{}; }
    /// One past the highest slot so far.
    [[nodiscard]] Slot endSlot() const { return static_cast<Slot>(entries_.size()); }
    [[nodiscard]] uint32_t count() const { return count_; }
    /// The total of items ever removed. Caches look for stale entries only when this changes.
    [[nodiscard]] uint32_t removals() const { return removals_; }

protected:
    Result<Slot> claim();
    void vacate(Slot slot);
    [[nodiscard]] void* item(Slot slot) const { return entries_[slot].item; }
    void fill(Slot slot, void* item) { entries_[slot].item = item; }

private:
    struct Entry {
        void* item = nullptr;
        uint32_t generation = generation::vacant;
        Slot nextFree = 0;
    };
    Buffer<Entry> entries_;
    Slot firstFree_ = 0;
    uint32_t count_ = 0;
    uint32_t removals_ = 0;
};

/// Owns objects, at stable addresses, by slot and generational handle.
template <class T>
class Pool : public PoolSlots {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool(Pool&&) = delete;
    Pool& operator=(const Pool&) = delete;
    Pool& operator=(Pool&&) = delete;
    ~Pool() {
        for (Slot slot = 1; slot < endSlot(); ++slot) delete static_cast<T*>(item(slot));
    }

    template <class... Arguments>
    Result<Slot> add(Arguments&&... arguments) {
        Result<Slot> slot = claim();
        if (slot) fill(*slot, new T(std::forward<Arguments>(arguments)...));
        return slot;
    }
    /// Slot 0 is ignored.
    void remove(Slot slot) {
        if (!slot) return;
        delete static_cast<T*>(item(slot));
        vacate(slot);
    }

    T& operator[](Slot slot) { return *static_cast<T*>(item(slot)); }
    const T& operator[](Slot slot) const { return *static_cast<const T*>(item(slot)); }
};

} // namespace fwgl
