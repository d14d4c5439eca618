#include "scene/references/referrer_index.hpp"

#include "core/hash.hpp"

namespace fwgl {

uint32_t ReferrerIndex::latestOf(uint32_t key) const {
    return latest_.find(hashValue(key), [&](uint32_t number) { return entries_[number - 1].key == key; });
}

bool ReferrerIndex::add(uint32_t key, Handle owner) {
    const uint32_t earlier = latestOf(key);
    if (earlier && entries_[earlier - 1].owner == owner) return true;
    const auto number = static_cast<uint32_t>(entries_.size() + 1);
    if (!entries_.reserve(number) || (!earlier && !latest_.add(hashValue(key), number))) return false;
    if (earlier) latest_.renumber(hashValue(key), earlier, number);
    entries_.pushReserved({key, earlier, owner});
    return true;
}

bool ReferrerIndex::list(uint32_t key, Buffer<Handle>& owners) const {
    for (uint32_t number = latestOf(key); number; number = entries_[number - 1].earlier) {
        if (!owners.push(entries_[number - 1].owner)) return false;
    }
    return true;
}

bool ReferrerIndex::take(uint32_t key, Buffer<Handle>& owners) {
    if (!list(key, owners)) return false;
    if (const uint32_t latest = latestOf(key)) latest_.remove(hashValue(key), latest);
    return true;
}

bool ReferrerIndex::listAll(Buffer<Handle>& owners) const {
    return std::ranges::all_of(entries_, [&](const Entry& entry) { return owners.push(entry.owner); });
}

} // namespace fwgl
