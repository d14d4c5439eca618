// Transform propagation: recomputes the matrices of moved rows and their descendants.
#include "scene/spaces/row_math.hpp"
#include "scene/spaces/update.hpp"

namespace fwgl {
namespace {

/// Following the graph's links costs about this many times as much per node as a linear pass over the rows.
constexpr uint32_t linkCost = 8;
/// A space of its own costs extra draw calls, so a subtree gets one only if it has at least `anchorRows` rows, and at
/// least `anchorRowsPerBatch` for each batch of the space that it is in.
constexpr uint32_t anchorRows = 1024;
constexpr uint32_t anchorRowsPerBatch = 32;
constexpr uint8_t movesBeforeAnchoring = 3;

class Sweep {
public:
    Sweep(Graph& graph, Space& space) : graph_(&graph), space_(&space), rows_(space.rows.data()) {}

    /// Visits only the moved subtrees, until that proves slower than a linear pass. Unfinished rows stay in
    /// `dirtyTransforms`. Changed blocks are noted in `dirtyInstances`, which is empty at this point. Returns a
    /// candidate anchor, or 0.
    Slot followLinks() {
        const uint32_t large = std::max(anchorRows, static_cast<uint32_t>(space_->batches.size()) * anchorRowsPerBatch);
        uint32_t budget = (space_->endRow / linkCost) + large;
        Slot candidate = 0;
        for (uint32_t top = space_->dirtyTransforms.next(0); top != BitSet::none && budget > 0;
             top = space_->dirtyTransforms.next(top)) {
            const Visit visit = followSubtree(top, budget);
            budget -= visit.rows;
            if (!visit.finished) space_->dirtyTransforms.add(top);
            if (visit.rows < large || visit.movedRows * linkCost > visit.rows) continue;
            uint8_t& moves = graph_->nodes[rows_[top].node].rigidMoves;
            if (++moves >= movesBeforeAnchoring) {
                moves = 0;
                candidate = rows_[top].node;
            }
        }
        return candidate;
    }

    /// One pass from the first moved row to the end. A row has moved if its parent has.
    void passOverRows() {
        BitSet& dirtyTransforms = space_->dirtyTransforms;
        for (uint32_t at = dirtyTransforms.nextWord(0); at < space_->blockCount(); ++at) {
            const uint32_t base = at * blockRows;
            uint64_t word = dirtyTransforms.word(at);
            const uint64_t rest = space_->blocks[at].used & ~word & ~uint64_t{at == 0};
            forEachBit(rest, base, [&](uint32_t row) {
                const uint32_t parent = rows_[row].parent;
                const uint64_t parents = parent >= base ? word : dirtyTransforms.word(parent / blockRows);
                word |= ((parents >> (parent % blockRows)) & 1U) << (row % blockRows);
            });
            if (!word) continue;
            dirtyTransforms.setWord(at, word);
            computeMatrices(*graph_, *space_, at, word);
            finishBlock(at);
        }
        dirtyTransforms.clear();
    }

    void finishBlock(uint32_t at) {
        space_->dirtyInstances.setWord(at, 0);
        space_->matrices.touch(at);
        updateBox(*space_, at);
    }

private:
    struct Visit {
        uint32_t rows = 0;
        uint32_t movedRows = 0;
        bool finished = false;
    };

    Visit followSubtree(uint32_t top, uint32_t budget) {
        Visit visit;
        for (Traversal walk(*graph_, rows_[top].node); walk; walk.step()) {
            if (graph_->spaceOf[walk.node()] != space_) {
                walk.skipChildren();
                continue;
            }
            if (visit.rows == budget) return visit;
            const uint32_t row = graph_->transforms[walk.node()].row();
            if (space_->dirtyTransforms.has(row)) {
                space_->dirtyTransforms.remove(row);
                ++visit.movedRows;
            }
            computeMatrices(*graph_, *space_, row / blockRows, bitOf(row));
            space_->dirtyInstances.add(row);
            ++visit.rows;
        }
        visit.finished = true;
        return visit;
    }

    Graph* graph_;
    Space* space_;
    const Row* rows_;
};

} // namespace

Slot updateMatrices(World& world, Space& space) {
    // The anchor's row does not follow its transform, but its block may be waiting for a box.
    if (space.dirtyTransforms.has(0)) {
        space.dirtyTransforms.remove(0);
        if (space.blocks[0].changed < space.instances.latest()) updateBox(space, 0);
    }
    const uint32_t movedRows = space.dirtyTransforms.count();
    if (movedRows == 0) return 0;

    Sweep sweep(world.graph, space);
    const Slot candidate = movedRows * linkCost < space.endRow ? sweep.followLinks() : 0;
    sweep.passOverRows();
    for (uint32_t at = space.dirtyInstances.nextWord(0); at != BitSet::none;
         at = space.dirtyInstances.nextWord(at + 1)) {
        sweep.finishBlock(at);
    }
    return candidate;
}

} // namespace fwgl
