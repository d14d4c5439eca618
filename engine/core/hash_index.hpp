#pragma once

#include "core/buffer.hpp"

namespace fwgl {

/// An open-addressing hash table of non-zero item numbers; the caller stores the items. Unlike a standard map, it can
/// fail cleanly when it grows.
class HashIndex {
public:
    /// The first item with this hash that `matches`, or 0.
    template <class Matches>
    [[nodiscard]] uint32_t find(size_t hash, Matches matches) const {
        if (cells_.empty()) return 0;
        const auto key = static_cast<uint32_t>(hash);
        for (size_t at = wrap(key); cells_[at].item; at = wrap(at + 1)) {
            if (cells_[at].key == key && matches(cells_[at].item)) return cells_[at].item;
        }
        return 0;
    }

    [[nodiscard]] bool add(size_t hash, uint32_t item);
    /// These two do nothing if the item is absent.
    void remove(size_t hash, uint32_t item);
    void renumber(size_t hash, uint32_t item, uint32_t to);
    void clear();

private:
    struct Cell {
        uint32_t key = 0;
        uint32_t item = 0;
    };

    [[nodiscard]] size_t wrap(size_t position) const { return position & (cells_.size() - 1); }
    void insert(Cell cell);

    Buffer<Cell> cells_;
    size_t count_ = 0;
};

} // namespace fwgl
