#include "render/draw_list.hpp"

namespace fwgl {
namespace {

/// With more opaque objects than this in a space, whole blocks are sorted, not objects.
constexpr uint32_t mostSortedByRow = 512;

uint64_t depthKey(float depth, uint32_t item) {
    const auto bits = std::bit_cast<uint32_t>(depth);
    return (uint64_t{(bits >> 31) != 0 ? ~bits : bits | (1U << 31)} << 32) | item;
}

float depthOf(const SpaceInFrame& shown, const vec3& point) {
    const mat4& m = shown.toEye;
    return -((m[0].z * point.x) + (m[1].z * point.y) + (m[2].z * point.z) + m[3].z);
}

float depthOfRow(const SpaceInFrame& shown, uint32_t row) {
    const Space& space = *shown.space;
    const vec4 center(space.batches[space.batchOf[row]].center * space.looks[row].size, 1);
    const auto& [x, y, z] = space.matrices[row].rows;
    return depthOf(shown, {glm::dot(x, center), glm::dot(y, center), glm::dot(z, center)});
}

uint64_t opaqueRowsIn(const Space& space, const Visibility& visibility, uint32_t block) {
    return visibility.rowsIn(block) & ~space.blocks[block].blended;
}

/// Draws that share a shader stay together, and cut-outs, which hinder early depth tests, come last.
int shaderRank(const BatchKey& key) { return (key.textured ? 1 : 0) + (key.alpha == Alpha::cutOut ? 1 : 0); }

void touchRows(Frame& frame, uint32_t first, uint32_t end) {
    for (uint32_t at = first / blockRows; at < blocksFor(end); ++at) frame.rows.touch(at);
}

} // namespace

bool DrawLister::listOpaque(Frame& frame, std::span<const Visibility> visibility) {
    frame.draws.clear();
    opaqueRows_ = blendedRows_ = drawable_ = 0;
    for (uint32_t i = 0; i < frame.spaces.size(); ++i) {
        if (!listSpace(frame, i, visibility[i])) return false;
    }
    opaqueDraws_ = frame.draws.size();
    touchRows(frame, 0, opaqueRows_);
    return true;
}

bool DrawLister::sortNearToFar(const SpaceInFrame& shown, const Visibility& visibility, bool byRow) {
    const Space& space = *shown.space;
    keys_.clear();
    if (!keys_.reserve(byRow ? mostSortedByRow : space.blockCount())) return false;
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        const uint64_t rows = opaqueRowsIn(space, visibility, at);
        if (byRow)
            forEachBit(rows, at * blockRows,
                       [&](uint32_t row) { keys_.pushReserved(depthKey(depthOfRow(shown, row), row)); });
        else if (rows) keys_.pushReserved(depthKey(depthOf(shown, space.blocks[at].center), at * blockRows));
    }
    std::ranges::sort(keys_);
    return true;
}

bool DrawLister::listSpace(Frame& frame, uint32_t index, const Visibility& visibility) {
    const Space& space = *frame.spaces[index].space;
    uint32_t total = 0;
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        total += std::popcount(opaqueRowsIn(space, visibility, at));
        blendedRows_ += std::popcount(visibility.rowsIn(at) & space.blocks[at].blended);
        drawable_ += std::popcount(space.blocks[at].drawable);
    }
    const bool byRow = total <= mostSortedByRow;
    counts_.clear();
    nearestFirst_.clear();
    const size_t batches = space.batches.size();
    if (!counts_.resize(batches) || !nearestFirst_.reserve(batches) ||
        !frame.draws.reserve(frame.draws.size() + batches) || !frame.rows.grow(opaqueRows_ + total) ||
        !sortNearToFar(frame.spaces[index], visibility, byRow)) {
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

    // A counting sort by batch, which keeps the order within each.
    forEachRun([&](uint32_t batch, uint64_t rows, uint32_t) {
        if (counts_[batch] == 0) nearestFirst_.pushReserved(batch);
        counts_[batch] += std::popcount(rows);
    });
    for (int rank = 0; rank < 3; ++rank) {
        for (const uint32_t batch : nearestFirst_) {
            if (shaderRank(space.batches[batch].key) != rank) continue;
            const uint32_t count = std::exchange(counts_[batch], opaqueRows_);
            frame.draws.pushReserved({index, batch, opaqueRows_, count});
            opaqueRows_ += count;
        }
    }
    uint32_t* list = frame.rows.data();
    forEachRun([&](uint32_t batch, uint64_t rows, uint32_t base) {
        uint32_t next = counts_[batch];
        forEachBit(rows, base, [&](uint32_t row) { list[next++] = row; });
        counts_[batch] = next;
    });
    return true;
}

bool DrawLister::listBlended(Frame& frame, std::span<const Visibility> visibility) {
    frame.draws.truncate(opaqueDraws_);
    if (blendedRows_ == 0) return true;
    keys_.clear();
    if (!keys_.reserve(blendedRows_) || !frame.rows.grow(opaqueRows_ + blendedRows_)) return false;
    for (uint32_t i = 0; i < frame.spaces.size(); ++i) {
        const SpaceInFrame& shown = frame.spaces[i];
        for (uint32_t at = 0; at < shown.space->blockCount(); ++at) {
            forEachBit(visibility[i].rowsIn(at) & shown.space->blocks[at].blended, at * blockRows, [&](uint32_t row) {
                keys_.pushReserved(depthKey(-depthOfRow(shown, row), (i << Handle::slotBits) | row));
            });
        }
    }
    std::ranges::sort(keys_);

    uint32_t next = opaqueRows_;
    for (const uint64_t key : keys_) {
        const uint32_t space = static_cast<uint32_t>(key) >> Handle::slotBits;
        const uint32_t row = static_cast<uint32_t>(key) & Handle::lastSlot;
        const uint32_t batch = frame.spaces[space].space->batchOf[row];
        const bool joins = next > opaqueRows_ && frame.draws.back().space == space && frame.draws.back().batch == batch;
        if (!joins && !frame.draws.push({space, batch, next, 0})) return false;
        ++frame.draws.back().count;
        frame.rows[next++] = row;
    }
    touchRows(frame, opaqueRows_, next);
    return true;
}

} // namespace fwgl
