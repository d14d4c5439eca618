#include "render/view/culling.hpp"

#include "core/simd.hpp"

namespace fwgl {
namespace {

using namespace simd;

/// The six planes of a view-projection matrix (after Gribb and Hartmann), as a structure of arrays.
class Frustum {
public:
    explicit Frustum(const mat4& toClip) {
        for (int i = 0; i < 4; ++i) {
            const Float4 column = load(&toClip[i]);
            const Float4 signs{1, -1, 1, -1};
            sides_[static_cast<size_t>(i)] = lane<3>(column) + shuffle<0, 0, 1, 1>(column) * signs;
            ends_[static_cast<size_t>(i)] = lane<3>(column) + lane<2>(column) * signs;
        }
    }

    /// With a negative `halfSize`, this tells whether any of the box is outside, not whether all of it is.
    [[nodiscard]] bool excludes(const vec3& center, const vec3& halfSize) const {
        const auto behind = [&](const Planes& p) {
            const Float4 distance = p[0] * center.x + p[1] * center.y + p[2] * center.z + p[3];
            const Float4 radius = abs(p[0]) * halfSize.x + abs(p[1]) * halfSize.y + abs(p[2]) * halfSize.z;
            return distance + radius < splat(0);
        };
        return any(behind(sides_) | behind(ends_));
    }

private:
    using Planes = std::array<Float4, 4>;
    Planes sides_{};
    Planes ends_{};
};

uint64_t visibleRows(const Space& space, uint32_t at, const Frustum& frustum) {
    const Block& block = space.blocks[at];
    if (!block.drawable || frustum.excludes(block.center, block.halfSize)) return block.unbounded;
    if (!frustum.excludes(block.center, -block.halfSize)) return block.drawable;

    uint64_t visible = block.drawable;
    forEachBit(block.drawable & ~block.unbounded, at * blockRows, [&](uint32_t row) {
        const auto [center, halfSize] = boxOfRow(space, row);
        if (frustum.excludes(center, halfSize)) visible &= ~bitOf(row);
    });
    return visible;
}

uint64_t rowsInLayers(const Space& space, uint32_t at, uint64_t rows, const LayerLists& lists, Slot layers) {
    const auto isSeen = [&](uint32_t batch) { return lists.overlap(space.batches[batch].key.layers, layers); };
    if (const uint32_t batch = space.blocks[at].batch; rows && batch != Block::mixed) return isSeen(batch) ? rows : 0;
    uint32_t latest = Block::mixed;
    bool wasSeen = false;
    forEachBit(rows, at * blockRows, [&](uint32_t row) {
        if (std::exchange(latest, space.batchOf[row]) != space.batchOf[row]) wasSeen = isSeen(latest);
        if (!wasSeen) rows &= ~bitOf(row);
    });
    return rows;
}

} // namespace

RowBox boxOfRow(const Space& space, uint32_t row) {
    const Batch& batch = space.batches[space.batchOf[row]];
    if (batch.key.deformed) return space.posedBoxes[row];
    const vec3 size = space.instances[row].size;
    const auto localCenter = std::bit_cast<Float4>(vec4(batch.center * size, 1));
    const auto localHalf = std::bit_cast<Float4>(vec4(batch.halfSize * size, 0));
    RowBox box;
    for (int i = 0; i < 3; ++i) {
        const Float4 m = load(&space.matrices[row].rows[static_cast<size_t>(i)]);
        box.center[i] = sum(m * localCenter)[0];
        box.halfSize[i] = sum(abs(m) * localHalf)[0];
    }
    return box;
}

Result<bool> Visibility::update(const Space& space, const mat4& toClip, const LayerLists& lists, Handle layers) {
    bool changed = visible_.size() != space.blockCount();
    if (!visible_.resize(space.blockCount())) return outOfMemory();
    const Stamp since = toClip == toClip_ && layers == layers_ ? tested_ : 0;
    if (since > std::max({space.matrices.latest(), space.instances.latest(), space.poseTable.latest()})) return changed;

    const Frustum frustum(toClip);
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        if (space.blocks[at].changed < since) continue;
        uint64_t rows = visibleRows(space, at, frustum);
        if (!lists.empty()) rows = rowsInLayers(space, at, rows, lists, layers.slot);
        changed |= std::exchange(visible_[at], rows) != rows;
    }
    toClip_ = toClip;
    layers_ = layers;
    tested_ = nextStamp();
    return changed;
}

} // namespace fwgl
