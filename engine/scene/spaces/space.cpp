#include "scene/spaces/space.hpp"

namespace fwgl {

bool Space::reserve(uint32_t count) {
    const uint32_t wanted = blocksFor(size_t{endRow} + count);
    if (wanted <= blocks.size()) return true;
    const size_t size = size_t{wanted} * blockRows;
    // The blocks come last: their count says how many rows there is room for.
    return size <= Handle::lastSlot && rows.resize(size) && matrices.grow(size) && instances.grow(size) &&
           batchOf.resize(size) && holes.grow(wanted) && dirtyTransforms.grow(wanted) && dirtyInstances.grow(wanted) &&
           blocks.resize(wanted);
}

uint32_t Space::addRow(Slot node, uint32_t parent, bool mirrored) {
    uint32_t row = holeCount > 0 ? holes.next(parent) : BitSet::none;
    if (row == BitSet::none) {
        row = endRow++;
    } else {
        holes.remove(row);
        --holeCount;
    }
    rows[row] = {node, parent};
    Block& block = blocks[row / blockRows];
    block.used |= bitOf(row);
    if (mirrored) block.mirrored |= bitOf(row);
    dirtyTransforms.add(row);
    dirtyInstances.add(row);
    return row;
}

void Space::removeRow(uint32_t row) {
    rows[row] = {};
    Block& block = blocks[row / blockRows];
    block.used &= ~bitOf(row);
    block.mirrored &= ~bitOf(row);
    holes.add(row);
    ++holeCount;
    dirtyTransforms.remove(row);
    dirtyInstances.add(row);
}

void Space::removeAllRows() {
    std::ranges::fill(blocks, Block{});
    holes.clear();
    dirtyTransforms.clear();
    dirtyInstances.clear();
    endRow = holeCount = 0;
    batchesChanged = nextStamp();
}

} // namespace fwgl
