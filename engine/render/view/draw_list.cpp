#include "render/view/draw_list.hpp"

namespace fwgl {
namespace {

/// With more opaque objects than this in a space, whole blocks are sorted, not objects.
constexpr uint32_t maxSortedByRow = 512;

constexpr uint32_t indexBits = 26;
constexpr uint64_t indexMask = (uint64_t{1} << indexBits) - 1;

uint64_t depthKey(float depth, uint32_t item) {
    const auto bits = std::bit_cast<uint32_t>(depth);
    return (uint64_t{(bits >> 31) != 0 ? ~bits : bits | (1U << 31)} << 32) | item;
}

float depthOf(const PassSpace& passSpace, const vec3& point) {
    const mat4& m = passSpace.toEye;
    return -((m[0].z * point.x) + (m[1].z * point.y) + (m[2].z * point.z) + m[3].z);
}

float depthOfRow(const PassSpace& passSpace, uint32_t row) {
    const Space& space = *passSpace.space;
    const vec4 center(space.batches[space.batchOf[row]].center * space.instances[row].size, 1);
    const auto& [x, y, z] = space.matrices[row].rows;
    return depthOf(passSpace, {glm::dot(x, center), glm::dot(y, center), glm::dot(z, center)});
}

/// Glass hides whatever is drawn after it and lies behind it, so it is sorted by its nearest point.
float depthOfTransparentRow(const PassSpace& passSpace, uint32_t row) {
    const Space& space = *passSpace.space;
    const Batch& batch = space.batches[space.batchOf[row]];
    if (batch.key.alpha == AlphaClass::blended) return depthOfRow(passSpace, row);
    const mat4& m = passSpace.toEye;
    const auto& [x, y, z] = space.matrices[row].rows;
    const vec3 towardEye = (x * m[0].z) + (y * m[1].z) + (z * m[2].z);
    return depthOfRow(passSpace, row) - glm::dot(glm::abs(towardEye), batch.halfSize * space.instances[row].size);
}

uint64_t opaqueRowsIn(const Space& space, const Visibility& visibility, uint32_t block) {
    return visibility.rowsIn(block) & ~space.blocks[block].blended;
}

/// Groups draws by shader. Alpha-tested draws defeat early depth tests, and so go last.
uint64_t shaderRank(const BatchKey& key) {
    return (key.alpha == AlphaClass::cutOut ? 64U : 0U) + (static_cast<uint32_t>(key.drawMode) * 8) +
           (static_cast<uint32_t>(key.family) * 2) + (key.textured ? 1 : 0);
}

const BatchKey& keyOfItem(const Pass& pass, uint32_t item) {
    const Space& space = *pass.spaces[item >> Handle::slotBits].space;
    return space.batches[space.batchOf[item & Handle::lastSlot]].key;
}

/// Changes sort keys so that the rows on top come last: first the opaque ones by batch, and then the rest by depth.
void putOnTopLast(const Pass& pass, std::span<uint64_t> keys) {
    for (uint64_t& key : keys) {
        const auto item = static_cast<uint32_t>(key);
        const BatchKey& batch = keyOfItem(pass, item);
        uint64_t order = key >> 34;
        if (batch.onTop && batch.alpha == AlphaClass::blended) order |= 2U << 30;
        else if (batch.onTop)
            order = (1U << 30) | pass.spaces[item >> Handle::slotBits].space->batchOf[item & Handle::lastSlot];
        key = (order << 32) | item;
    }
}

void touchRows(Pass& pass, uint32_t first, uint32_t end) {
    for (uint32_t at = first / blockRows; at < blocksFor(end); ++at) pass.rows.touch(at);
}

} // namespace

bool DrawListBuilder::listOpaque(Pass& pass, std::span<const Visibility> visibility) {
    pass.draws.clear();
    opaqueRows_ = blendedRows_ = drawable_ = 0;
    for (uint32_t i = 0; i < pass.spaces.size(); ++i) {
        if (!listSpace(pass, i, visibility[i])) return false;
    }
    opaqueDraws_ = pass.draws.size();
    pass.listed = nextStamp();
    touchRows(pass, 0, opaqueRows_);
    return true;
}

bool DrawListBuilder::sortNearToFar(const PassSpace& passSpace, const Visibility& visibility, bool byRow) {
    const Space& space = *passSpace.space;
    keys_.clear();
    if (!keys_.reserve(byRow ? maxSortedByRow : space.blockCount())) return false;
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        const uint64_t rows = opaqueRowsIn(space, visibility, at);
        if (byRow)
            forEachBit(rows, at * blockRows,
                       [&](uint32_t row) { keys_.pushReserved(depthKey(depthOfRow(passSpace, row), row)); });
        else if (rows) keys_.pushReserved(depthKey(depthOf(passSpace, space.blocks[at].center), at * blockRows));
    }
    std::ranges::sort(keys_);
    return true;
}

/// Makes batches that differ only in their mesh adjacent, so that a backend can multi-draw them.
bool DrawListBuilder::sortByState(const Space& space) {
    batchKeys_.clear();
    if (!batchKeys_.reserve(nearestFirst_.size())) return false;
    for (const uint32_t batch : nearestFirst_)
        batchKeys_.pushReserved((uint64_t{space.batches[batch].stateHash} << 32) | batchKeys_.size());
    std::ranges::sort(batchKeys_);
    uint64_t firstOfState = batchKeys_.empty() ? 0 : batchKeys_[0];
    for (uint64_t& key : batchKeys_) {
        if ((key ^ firstOfState) >> 32 != 0) firstOfState = key;
        const uint64_t index = key & indexMask;
        key = (shaderRank(space.batches[nearestFirst_[index]].key) << (2 * indexBits)) |
              ((firstOfState & indexMask) << indexBits) | index;
    }
    std::ranges::sort(batchKeys_);
    return true;
}

bool DrawListBuilder::listSpace(Pass& pass, uint32_t index, const Visibility& visibility) {
    const Space& space = *pass.spaces[index].space;
    uint32_t total = 0;
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        total += std::popcount(opaqueRowsIn(space, visibility, at));
        blendedRows_ += std::popcount(visibility.rowsIn(at) & space.blocks[at].blended);
        drawable_ += std::popcount(space.blocks[at].drawable);
    }
    const bool byRow = total <= maxSortedByRow;
    counts_.clear();
    nearestFirst_.clear();
    const size_t batches = space.batches.size();
    if (!counts_.resize(batches) || !nearestFirst_.reserve(batches) ||
        !pass.draws.reserve(pass.draws.size() + batches) || !pass.rows.grow(opaqueRows_ + total) ||
        !sortNearToFar(pass.spaces[index], visibility, byRow)) {
        return false;
    }

    // Calls `visit(batch, rows, base)` in sorted order, for as many rows of one batch at a time as it can.
    const auto forEachRun = [&](auto visit) {
        for (const uint64_t key : keys_) {
            const uint32_t at = static_cast<uint32_t>(key) / blockRows;
            const uint32_t base = at * blockRows;
            const uint64_t rows = byRow ? bitOf(static_cast<uint32_t>(key)) : opaqueRowsIn(space, visibility, at);
            if (const uint32_t batch = space.blocks[at].batch; batch != Block::mixed) visit(batch, rows, base);
            else forEachBit(rows, base, [&](uint32_t row) { visit(space.batchOf[row], bitOf(row), base); });
        }
    };

    // A stable counting sort by batch.
    forEachRun([&](uint32_t batch, uint64_t rows, uint32_t) {
        if (counts_[batch] == 0) nearestFirst_.pushReserved(batch);
        counts_[batch] += std::popcount(rows);
    });
    if (!sortByState(space)) return false;
    for (const uint64_t key : batchKeys_) {
        const uint32_t batch = nearestFirst_[key & indexMask];
        const uint32_t count = std::exchange(counts_[batch], opaqueRows_);
        pass.draws.pushReserved({index, batch, opaqueRows_, count});
        opaqueRows_ += count;
    }
    uint32_t* list = pass.rows.data();
    forEachRun([&](uint32_t batch, uint64_t rows, uint32_t base) {
        uint32_t next = counts_[batch];
        forEachBit(rows, base, [&](uint32_t row) { list[next++] = row; });
        counts_[batch] = next;
    });
    return true;
}

bool DrawListBuilder::listBlended(Pass& pass, std::span<const Visibility> visibility) {
    pass.draws.truncate(opaqueDraws_);
    if (blendedRows_ == 0) return true;
    keys_.clear();
    if (!keys_.reserve(blendedRows_) || !pass.rows.grow(opaqueRows_ + blendedRows_)) return false;
    for (uint32_t i = 0; i < pass.spaces.size(); ++i) {
        const PassSpace& passSpace = pass.spaces[i];
        for (uint32_t at = 0; at < passSpace.space->blockCount(); ++at) {
            forEachBit(
                visibility[i].rowsIn(at) & passSpace.space->blocks[at].blended, at * blockRows, [&](uint32_t row) {
                    keys_.pushReserved(depthKey(-depthOfTransparentRow(passSpace, row), (i << Handle::slotBits) | row));
                });
        }
    }
    const bool hasStyles = !pass.spaces[0].space->inherited.empty();
    if (hasStyles &&
        std::ranges::any_of(keys_, [&](uint64_t key) { return keyOfItem(pass, static_cast<uint32_t>(key)).onTop; }))
        putOnTopLast(pass, keys_);
    std::ranges::sort(keys_);

    uint32_t next = opaqueRows_;
    for (const uint64_t key : keys_) {
        const uint32_t space = static_cast<uint32_t>(key) >> Handle::slotBits;
        const uint32_t row = static_cast<uint32_t>(key) & Handle::lastSlot;
        const uint32_t batch = pass.spaces[space].space->batchOf[row];
        const bool joins = next > opaqueRows_ && pass.draws.back().space == space && pass.draws.back().batch == batch;
        if (!joins && !pass.draws.push({space, batch, next, 0})) return false;
        ++pass.draws.back().count;
        pass.rows[next++] = row;
    }
    Draw* top = std::ranges::partition_point(pass.draws, [&](const Draw& draw) { return !pass.keyOf(draw).onTop; });
    if (top != pass.draws.end()) top->clearsDepth = true;
    touchRows(pass, opaqueRows_, next);
    pass.listed = nextStamp();
    return true;
}

} // namespace fwgl
