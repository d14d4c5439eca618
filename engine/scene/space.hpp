// The flat form of a scene, which is what a frame works on.
//
// A space holds one node, its anchor, and that node's shown descendants, one to a row, parents before children.
// Matrices are relative to the anchor, so moving the anchor changes one matrix and nothing here.
//
//     row       0         1      2      3     4
//     node      anchor    arm    hand   hole  leg
//     parent    -         0      1      -     0
//     matrix    identity  A      A H    -     L
#pragma once

#include "core/bit_set.hpp"
#include "core/hash_index.hpp"
#include "core/tracked_buffer.hpp"
#include "scene/assets.hpp"

namespace fwgl {

static_assert(blockRows == wordBits);

/// The top three rows of a 4 x 4 matrix.
struct Affine {
    std::array<vec4, 3> rows{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)};
};

/// All that may differ between the objects of one draw, besides their matrices.
struct Look {
    vec3 size{0};
    float material = 0;
    vec4 color{0}; ///< On a textured object, x is the texture's slot instead.
};

/// What objects must share to be drawn together.
struct BatchKey {
    Handle mesh;
    Slot image = 0;
    Sampling sampling;
    Alpha alpha = Alpha::opaque;
    bool textured = false;
    bool doubleSided = false;
    bool mirrored = false;

    bool operator==(const BatchKey&) const = default;
};
static_assert(sizeof(BatchKey) == 20, "It is hashed as bytes, so it must have no padding");

struct Batch {
    BatchKey key;
    vec3 center{0}; ///< Of the mesh's box.
    vec3 halfSize{0};
};

struct Row {
    Slot node = 0;
    uint32_t parent = 0;
};

struct Block {
    static constexpr uint32_t mixed = UINT32_MAX;

    uint64_t used = 0;
    uint64_t mirrored = 0;
    uint64_t drawable = 0;
    uint64_t blended = 0;
    Stamp changed = 0;
    uint32_t batch = mixed; ///< Of all its drawable rows.
    vec3 reach{0};          ///< No drawable row's shape goes further than this from its own origin.
    vec3 center{0};         ///< Of a box around the drawable rows.
    vec3 halfSize{0};
};

struct Space {
    Slot slot = 0;
    Slot scene = 0;
    Slot anchor = 0;

    Buffer<Row> rows;
    TrackedBuffer<Affine> matrices;
    TrackedBuffer<Look> looks;
    Buffer<uint32_t> batchOf;
    Buffer<Block> blocks;
    uint32_t endRow = 0;

    BitSet holes;
    uint32_t holeCount = 0;
    BitSet moved;    ///< Rows whose own transform changed; their descendants are implied.
    BitSet restyled; ///< Rows whose look or batch may have changed, new holes among them.

    Buffer<Batch> batches;
    HashIndex batchIndex;
    uint32_t batchRevision = 0;
    Stamp regrouped = 0; ///< When a row last joined or left a batch.

    /// Makes room for this many more rows.
    [[nodiscard]] bool reserve(uint32_t count);
    /// Takes the first hole after the parent's row, or a new row.
    uint32_t addRow(Slot node, uint32_t parent, bool mirrored);
    void removeRow(uint32_t row);
    void removeAllRows();

    [[nodiscard]] uint32_t blockCount() const { return blocksFor(endRow); }
    [[nodiscard]] bool isMirrored(uint32_t row) const { return (blocks[row / blockRows].mirrored & bitOf(row)) != 0; }
};

} // namespace fwgl
