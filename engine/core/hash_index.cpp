#include "core/hash_index.hpp"

namespace fwgl {

bool HashIndex::add(size_t hash, uint32_t item) {
    if ((count_ + 1) * 2 > cells_.size()) {
        Buffer<Cell> other;
        if (!other.resize(std::max<size_t>(cells_.size() * 2, 16))) return false;
        std::swap(cells_, other);
        for (const Cell cell : other) {
            if (cell.item) insert(cell);
        }
    }
    insert({static_cast<uint32_t>(hash), item});
    ++count_;
    return true;
}

void HashIndex::remove(size_t hash, uint32_t item) {
    if (cells_.empty()) return;
    size_t at = wrap(hash);
    for (; cells_[at].item != item; at = wrap(at + 1)) {
        if (!cells_[at].item) return;
    }
    cells_[at] = {};
    --count_;
    // Linear probing may have pushed the following cells past this one, so they are inserted again.
    for (at = wrap(at + 1); cells_[at].item; at = wrap(at + 1)) insert(std::exchange(cells_[at], {}));
}

void HashIndex::renumber(size_t hash, uint32_t item, uint32_t to) {
    for (size_t at = wrap(hash); !cells_.empty() && cells_[at].item; at = wrap(at + 1)) {
        if (cells_[at].item == item) cells_[at].item = to;
    }
}

void HashIndex::clear() {
    std::ranges::fill(cells_, Cell{});
    count_ = 0;
}

void HashIndex::insert(Cell cell) {
    size_t at = wrap(cell.key);
    while (cells_[at].item) at = wrap(at + 1);
    cells_[at] = cell;
}

} // namespace fwgl
