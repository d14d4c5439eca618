#include "render/view/space_bvh.hpp"

#include "render/view/culling.hpp"

namespace fwgl {
namespace {

/// Putting a row in a tree costs about this many tests of a box.
constexpr size_t buildCost = 4;
constexpr size_t minTreeRows = 64;

float widthOf(const BatchKey& key, const MeshData& mesh) {
    float widest = key.pixels;
    if (key.drawMode != DrawMode::points || mesh.vertices.empty() || !hasOwnSize(mesh.vertices[0])) return widest;
    for (const Vertex& point : mesh.vertices) widest = std::max(widest, point.normal.x);
    return widest;
}

} // namespace

Status SpaceBvh::update(const Space& space) {
    if (!extents_.resize(space.rows.size()) || !blocks_.resize(space.blocks.size()) ||
        !pending_.reserve(space.blockCount()))
        return outOfMemory();
    if (boxTests_ > (pendingRows_ + minTreeRows) * buildCost) FWGL_TRY(settle(space));
    if (listed_ > std::max({space.matrices.latest(), space.instances.latest(), space.poseTable.latest()})) return {};

    if (space.batchesChanged > listed_) noteBatches(space);
    pending_.clear();
    pendingRows_ = 0;
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        // Other blocks wait until a ray meets their box.
        if (space.blocks[at].unbounded) check(space, at);
        const uint64_t rows = isStale(space, at) ? space.blocks[at].drawable : blocks_[at].loose | blocks_[at].boxless;
        if (rows) pending_.pushReserved(at);
        pendingRows_ += std::popcount(rows);
    }
    listed_ = nextStamp();
    return {};
}

void SpaceBvh::noteBatches(const Space& space) {
    for (const Batch& batch : space.batches) {
        if (batch.key.drawMode == DrawMode::hairlines) widestMark_ = std::max(widestMark_, 1.0F);
        hasObjectsOnTop_ = hasObjectsOnTop_ || batch.key.onTop;
    }
}

/// Finds which rows of a changed block have another box.
void SpaceBvh::check(const Space& space, uint32_t at) {
    if (!isStale(space, at)) return;
    BlockState& state = blocks_[at];
    const uint64_t drawable = space.blocks[at].drawable;
    uint64_t moved = 0;
    state.boxless = 0;
    for (uint32_t row = at * blockRows; row < (at + 1) * blockRows; ++row) {
        Extent extent;
        if (drawable & bitOf(row)) {
            const BatchKey& key = space.batches[space.batchOf[row]].key;
            const auto [center, half] = boxOfRow(space, row);
            if (key.drawMode >= DrawMode::sprite || !isUsable(glm::dot(glm::abs(center) + half, vec3(1)))) {
                state.boxless |= bitOf(row);
            } else {
                extent = Extent::between(center - half, center + half);
                widestMark_ = std::max(widestMark_, widthOf(key, (*meshes_)[key.mesh.slot].data));
            }
        }
        if (std::exchange(extents_[row], extent).differsFrom(extent)) moved |= bitOf(row);
    }
    state.loose = (state.loose | moved) & drawable & ~state.boxless;
    if (state.checked) state.restless |= moved;
    state.checked = nextStamp();
}

/// Takes a tree's rows out of it.
void SpaceBvh::loosen(const Space& space, const Bvh& tree) {
    for (const uint32_t row : tree.items()) {
        BlockState& state = blocks_[row / blockRows];
        if (space.blocks[row / blockRows].drawable & ~state.boxless & bitOf(row)) state.loose |= bitOf(row);
        else extents_[row] = {};
    }
}

/// Builds a tree of the loose rows that have kept still, if there are enough.
Status SpaceBvh::settle(const Space& space) {
    boxTests_ = 0;
    listed_ = 0;
    const std::span blocks = std::span(blocks_).first(space.blockCount());
    size_t count = 0;
    for (uint32_t at = 0; at < blocks.size(); ++at) {
        check(space, at);
        count += std::popcount(blocks[at].loose & ~blocks[at].restless);
    }
    if (count >= minTreeRows) {
        for (; treeCount_ > 0 && trees_[treeCount_ - 1].items().size() <= count * 2; --treeCount_) {
            const Bvh merged = std::exchange(trees_[treeCount_ - 1], {});
            count += merged.items().size();
            loosen(space, merged);
        }
        Buffer<uint32_t> rows;
        if (!rows.reserve(count)) return outOfMemory();
        for (uint32_t at = 0; at < blocks.size(); ++at) {
            forEachBit(blocks[at].loose & ~blocks[at].restless, at * blockRows,
                       [&](uint32_t row) { rows.pushReserved(row); });
        }
        FWGL_TRY(trees_[treeCount_].build(extents_, std::move(rows)));
        ++treeCount_;
        for (BlockState& state : blocks) state.loose &= state.restless;
    }
    for (BlockState& state : blocks) state.restless = 0;
    return {};
}

void SpaceBvh::traverse(const Space& space, const Beam& beam, Visitor visit) {
    const auto tryRow = [&](uint32_t row) {
        if (beam.meets(extents_[row].lowest(), extents_[row].highest())) visit(row);
    };
    for (const uint32_t at : pending_) {
        const Block& block = space.blocks[at];
        ++boxTests_;
        if (beam.meets(block.center - block.halfSize, block.center + block.halfSize)) {
            check(space, at);
            boxTests_ += std::popcount(blocks_[at].loose);
            forEachBit(blocks_[at].loose, at * blockRows, tryRow);
        }
        forEachBit(blocks_[at].boxless & block.drawable, at * blockRows, visit);
    }
    for (const Bvh& tree : std::span(trees_).first(treeCount_)) {
        tree.traverse(beam, [&](uint32_t row) {
            const BlockState& state = blocks_[row / blockRows];
            if (space.blocks[row / blockRows].drawable & ~(state.loose | state.boxless) & bitOf(row)) tryRow(row);
        });
    }
}

} // namespace fwgl
