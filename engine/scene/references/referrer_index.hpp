#pragma once

#include "core/handle.hpp"
#include "core/hash_index.hpp"

namespace fwgl {

/// A reverse index from a key (a node's slot, or the hash of an id) to the nodes that may refer to it. Entries are not
/// removed when a reference changes or its owner is freed, so callers must check each, and rebuild a stale index.
class ReferrerIndex {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool add(uint32_t key, Handle owner);
    /// Appends the key's owners, the latest first.
    [[nodiscard]] bool list(uint32_t key, Buffer<Handle>& owners) const;
    /// The same, and removes them.
    [[nodiscard]] bool take(uint32_t key, Buffer<Handle>& owners);
    [[nodiscard]] bool listAll(Buffer<Handle>& owners) const;
    [[nodiscard]] size_t size() const { return entries_.size(); }

private:
    struct Entry {
        uint32_t key = 0;
        uint32_t earlier = 0; ///< The previous entry with the same key, counted from 1.
        Handle owner;
    };
    [[nodiscard]] uint32_t latestOf(uint32_t key) const;

    Buffer<Entry> entries_;
    HashIndex latest_;
};

} // namespace fwgl
