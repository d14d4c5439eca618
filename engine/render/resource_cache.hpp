#pragma once

#include <utility>

#include "core/memory.hpp"
#include "core/pool.hpp"

namespace fwgl {

/// A backend's copies of a pool's items, by slot. A copy is freed after its item has been removed.
template <class Copy>
class ResourceCache {
public:
    ResourceCache() = default;
    ResourceCache(const ResourceCache&) = delete;
    ResourceCache& operator=(const ResourceCache&) = delete;
    ~ResourceCache() {
        for (const Entry& entry : entries_) delete entry.copy;
    }

    /// Call before `of` whenever items may have been removed.
    void forgetRemoved(const PoolSlots& pool) {
        if (std::exchange(removals_, pool.removals()) == pool.removals()) return;
        for (Entry& entry : entries_) {
            if (entry.copy && !pool.holds(entry.item)) delete std::exchange(entry.copy, nullptr);
        }
    }

    /// The item's copy, which is empty at first. Null if memory has run out.
    Copy* of(Handle item) {
        if (item.slot < entries_.size() && entries_[item.slot].copy) return entries_[item.slot].copy;
        if (!ensureReserve() || !entries_.resize(std::max<size_t>(entries_.size(), item.slot + 1))) return nullptr;
        entries_[item.slot] = {item, new Copy()};
        return entries_[item.slot].copy;
    }

private:
    struct Entry {
        Handle item;
        Copy* copy = nullptr;
    };
    Buffer<Entry> entries_;
    uint32_t removals_ = 0;
};

} // namespace fwgl
