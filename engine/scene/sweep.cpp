// The SIMD sweep: each moved row's matrix, and its descendants', from the parent's and the node's pose.
#include "core/simd.hpp"
#include "scene/transform.hpp"
#include "scene/update.hpp"

namespace fwgl {
namespace {

using namespace simd;

/// Following links costs about this many times more for each node than passing over rows does.
constexpr uint32_t linkCost = 8;
/// A subtree is worth a space, and so draws of its own, at this many rows, and this many for each batch.
constexpr uint32_t anchorRows = 1024;
constexpr uint32_t anchorRowsPerBatch = 32;
constexpr uint8_t movesBeforeAnchoring = 3;

struct Rows3 {
    Float4 x, y, z;
};

/// T R S, with R = 2 v v' + 2 w [v]x + (2 w w - 1) I for the unit quaternion (v, w).
[[gnu::always_inline]] inline Rows3 compose(const Pose& pose) {
    const Float4 q = load(&pose.rotation);
    const Float4 position = load(&pose.position);
    // The last lane holds flags, which as a float would be a slow denormal.
    const Float4 scale = mask(load(&pose.scale), Int4{-1, -1, -1, 0});
    const Float4 twice = q + q;
    const Float4 w = lane<3>(twice) * q;
    const Float4 x = lane<0>(twice) * q + shuffle<3, 2, 1, 0>(w) * Float4{1, -1, 1, 0} - Float4{1, 0, 0, 0};
    const Float4 y = lane<1>(twice) * q + shuffle<2, 3, 0, 1>(w) * Float4{1, 1, -1, 0} - Float4{0, 1, 0, 0};
    const Float4 z = lane<2>(twice) * q + shuffle<1, 0, 3, 2>(w) * Float4{-1, 1, 1, 0} - Float4{0, 0, 1, 0};
    return {shuffle<0, 1, 2, 7>(x * scale, lane<0>(position)), shuffle<0, 1, 2, 7>(y * scale, lane<1>(position)),
            shuffle<0, 1, 2, 7>(z * scale, lane<2>(position))};
}

[[gnu::noinline, gnu::cold]] Affine composeSheared(const Graph& graph, Slot node) {
    const dmat4 rows = glm::transpose(localMatrix(graph, node));
    return {{vec4(rows[0]), vec4(rows[1]), vec4(rows[2])}};
}

[[gnu::always_inline]] inline void multiply(const Affine& parent, const Rows3& local, Affine& product) {
    for (size_t i = 0; i < 3; ++i) {
        const Float4 row = load(&parent.rows[i]);
        store(&product.rows[i], (lane<0>(row) * local.x + lane<1>(row) * local.y) +
                                    (lane<2>(row) * local.z + mask(row, Int4{0, 0, 0, -1})));
    }
}

class Sweep {
public:
    Sweep(Graph& graph, Space& space)
        : graph_(&graph), space_(&space), poses_(graph.poses.data()), rows_(space.rows.data()),
          matrices_(space.matrices.data()) {}

    /// Visits just the moved subtrees, until that proves slower than a pass. It leaves what it did not finish
    /// in `moved`, and the blocks that it changed in `restyled`, which is free at this point.
    Slot followLinks() {
        const uint32_t large = std::max(anchorRows, static_cast<uint32_t>(space_->batches.size()) * anchorRowsPerBatch);
        uint32_t budget = (space_->endRow / linkCost) + large;
        Slot carrier = 0;
        for (uint32_t top = space_->moved.next(0); top != BitSet::none && budget > 0; top = space_->moved.next(top)) {
            const Visit visit = followSubtree(top, budget);
            budget -= visit.rows;
            if (!visit.finished) space_->moved.add(top);
            if (visit.rows < large || visit.movedRows * linkCost > visit.rows) continue;
            uint8_t& moves = graph_->nodes[rows_[top].node].rigidMoves;
            if (++moves >= movesBeforeAnchoring) {
                moves = 0;
                carrier = rows_[top].node;
            }
        }
        return carrier;
    }

    /// One pass from the first moved row to the end. A row has moved if its parent has.
    void passOverRows() {
        BitSet& moved = space_->moved;
        for (uint32_t at = moved.nextWord(0); at < space_->blockCount(); ++at) {
            const uint32_t base = at * blockRows;
            uint64_t word = moved.word(at);
            const uint64_t rest = space_->blocks[at].used & ~word & ~uint64_t{at == 0};
            forEachBit(rest, base, [&](uint32_t row) {
                const uint32_t parent = rows_[row].parent;
                const uint64_t parents = parent >= base ? word : moved.word(parent / blockRows);
                word |= ((parents >> (parent % blockRows)) & 1U) << (row % blockRows);
            });
            if (!word) continue;
            moved.setWord(at, word);
            forEachBit(word, base, [&](uint32_t row) { sweepRow(row); });
            finishBlock(at);
        }
        moved.clear();
    }

    void finishBlock(uint32_t at) {
        space_->restyled.setWord(at, 0);
        space_->matrices.touch(at);
        updateBox(*space_, at);
    }

private:
    struct Visit {
        uint32_t rows = 0;
        uint32_t movedRows = 0;
        bool finished = false;
    };

    [[gnu::always_inline]] void sweepRow(uint32_t row) {
        const auto [node, parent] = rows_[row];
        const Pose& pose = poses_[node];
        if (pose.has(Pose::isSheared)) [[unlikely]] {
            const Affine local = composeSheared(*graph_, node);
            multiply(matrices_[parent], std::bit_cast<Rows3>(local), matrices_[row]);
        } else {
            multiply(matrices_[parent], compose(pose), matrices_[row]);
        }
    }

    Visit followSubtree(uint32_t top, uint32_t budget) {
        Visit visit;
        for (Walk walk(*graph_, rows_[top].node); walk; walk.step()) {
            if (graph_->spaceOf[walk.node()] != space_) {
                walk.skipChildren();
                continue;
            }
            if (visit.rows == budget) return visit;
            const uint32_t row = poses_[walk.node()].row();
            if (space_->moved.has(row)) {
                space_->moved.remove(row);
                ++visit.movedRows;
            }
            sweepRow(row);
            space_->restyled.add(row);
            ++visit.rows;
        }
        visit.finished = true;
        return visit;
    }

    Graph* graph_;
    Space* space_;
    const Pose* poses_;
    const Row* rows_;
    Affine* matrices_;
};

} // namespace

Slot updateMatrices(World& world, Space& space) {
    // The anchor's row is always the identity, but its block may be waiting for a box.
    if (space.moved.has(0)) {
        space.moved.remove(0);
        if (space.blocks[0].changed < space.looks.latest()) updateBox(space, 0);
    }
    const uint32_t movedRows = space.moved.count();
    if (movedRows == 0) return 0;

    Sweep sweep(world.graph, space);
    const Slot carrier = movedRows * linkCost < space.endRow ? sweep.followLinks() : 0;
    sweep.passOverRows();
    for (uint32_t at = space.restyled.nextWord(0); at != BitSet::none; at = space.restyled.nextWord(at + 1)) {
        sweep.finishBlock(at);
    }
    return carrier;
}

void updateBox(Space& space, uint32_t at) {
    Block& block = space.blocks[at];
    block.changed = nextStamp();
    if (!block.drawable) return;

    // The extremes of each matrix entry bound both where the origins are and how far a shape is stretched.
    const Affine* matrices = space.matrices.data() + (size_t{at} * blockRows);
    Rows3 low = std::bit_cast<Rows3>(matrices[std::countr_zero(block.drawable)]);
    Rows3 high = low;
    forEachBit(block.drawable, 0, [&](uint32_t row) {
        const auto m = std::bit_cast<Rows3>(matrices[row]);
        low = {min(low.x, m.x), min(low.y, m.y), min(low.z, m.z)};
        high = {max(high.x, m.x), max(high.y, m.y), max(high.z, m.z)};
    });
    const Float4 reach{block.reach.x, block.reach.y, block.reach.z, 0};
    const auto bound = [&](int axis, Float4 least, Float4 most) {
        block.center[axis] = (least[3] + most[3]) / 2;
        block.halfSize[axis] = ((most[3] - least[3]) / 2) + sum(max(abs(least), abs(most)) * reach)[0];
    };
    bound(0, low.x, high.x);
    bound(1, low.y, high.y);
    bound(2, low.z, high.z);
}

} // namespace fwgl
