#pragma once

#include "core/handle.hpp"
#include "core/hash_index.hpp"

namespace fwgl {

/// Which nodes may have a reference with a key: a node's slot, or the hash of an id. It is only a hint. Nothing goes
/// out when a reference changes or its owner is freed, so its user checks each, and fills it afresh when it is stale.
class ReferrerIndex {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool add(uint32_t key, Handle owner);
    /// Appends them, the latest first.
    [[nodiscard]] bool list(uint32_t key, Buffer<Handle>& owners) const;
    /// The same, and it forgets them.
    [[nodiscard]] bool take(uint32_t key, Buffer<Handle>& owners);
    [[nodiscard]] bool listAll(Buffer<Handle>& owners) const;
    [[nodiscard]] size_t size() const { return entries_.size(); }

private:
    struct Entry {
        uint32_t key = 0;
        uint32_t earlier = 0; ///< Of the same key, from 1.
        Handle owner;
    };
    [[nodiscard]] uint32_t latestOf(uint32_t key) const;

    Buffer<Entry> entries_;
    HashIndex latest_;
};

} // namespace fwgl
