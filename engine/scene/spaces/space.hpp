// The flattened scene graph, on which culling and drawing work.
//
// A space holds one node, its anchor, and that node's shown descendants, one to a row, parents before children.
// Matrices are relative to the anchor, so moving the anchor changes one matrix and nothing here.
//
//     row       0         1      2      3     4
//     node      anchor    arm    hand   hole  leg
//     parent    -         0      1      -     0
//     matrix    identity  A      A H    -     L
//
// With a floating origin, the anchor's matrix is a translation by `-origin` instead.
#pragma once

#include "core/bit_set.hpp"
#include "core/hash_index.hpp"
#include "core/tracked_buffer.hpp"
#include "scene/assets/assets.hpp"
#include "scene/components/node_styles.hpp"

namespace fwgl {

static_assert(blockRows == wordBits);

/// An affine transform: the top three rows of a 4 x 4 matrix.
struct Affine {
    std::array<vec4, 3> rows{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)};
};

/// Expands a 3 x 4 matrix to 4 x 4.
inline dmat4 matrixOf(const Affine& affine) {
    return glm::transpose(dmat4(affine.rows[0], affine.rows[1], affine.rows[2], dvec4(0, 0, 0, 1)));
}

/// The per-instance data of an instanced draw, beside the matrix.
struct InstanceData {
    vec3 size{0}; ///< For a billboard, z multiplies x: it is a label's width over its height.
    float material = 0;
    /// Linear for PBR, and otherwise sRGB. On a textured object, x is the texture's slot, and y and z are its tint.
    vec4 color{0};

    /// Red and green get 12 bits each of one float. shaders/vertex.glsl unpacks them too.
    void packTint(const vec3& tint) {
        color.y = (std::round(tint.r * 4095) * 4096) + std::round(tint.g * 4095);
        color.z = tint.b;
    }
    [[nodiscard]] vec3 unpackTint() const {
        const float red = std::floor(color.y / 4096);
        return {red / 4095, (color.y - (red * 4096)) / 4095, color.z};
    }
};

/// Lines one pixel wide are `hairlines`. A wireframe is one of the two kinds of line, on a mesh of triangles.
enum class DrawMode : uint8_t { solid, hairlines, wideLines, points, sprite, label };
/// The shading models that share a shader. Flat and toon are `stylised`.
enum class ShaderFamily : uint8_t { classic, gouraud, pbr, stylised };

/// What objects must have in common to be in one instanced draw.
struct BatchKey {
    Handle mesh;
    Slot image = 0;
    SamplerState sampling;
    Slot material = 0; ///< Only if it has maps or a shader: other parameters are read from a table.
    float pixels = 0;  ///< The width of lines and points, or pixels per unit of a billboard's size.
    DrawMode drawMode = DrawMode::solid;
    ShaderFamily family = ShaderFamily::classic;
    bool castsShadow = false;
    bool receivesShadow = false;
    AlphaClass alpha = AlphaClass::opaque;
    bool textured = false;
    bool doubleSided : 1 = false;
    bool deformed : 1 = false;
    bool isMasked : 1 = false; ///< Alpha test: fragments below the cutoff are discarded.
    bool isFaded : 1 = false;  ///< Blended by opacity and the object colour's alpha only, not the texture's.
    uint8_t unused : 4 = 0;
    bool mirrored = false;

    /// These are as in InheritedStyle.
    Slot layers = 0;
    Slot clipper = 0;
    uint8_t clipPlaneCount = 0;
    bool onTop = false;
    bool isDisc = false;   ///< Its points are round.
    bool isDashed = false; ///< Each object has its own pattern.

    bool operator==(const BatchKey&) const = default;
    /// The render state: all of the key but the mesh.
    [[nodiscard]] std::span<const std::byte> state() const {
        return std::as_bytes(std::span(this, 1)).subspan(sizeof mesh);
    }
};
static_assert(sizeof(BatchKey) == 44, "It is hashed as bytes, so it must have no padding");

struct Batch {
    BatchKey key;
    vec3 center{0}; ///< Of the mesh's bounding box.
    vec3 halfSize{0};
    uint32_t stateHash = 0;
    Stamp meshChanged = 0; ///< When its mesh was last updated, if ever.

    /// These cover every row that has ever been in the batch, and let its shader leave out what none of them needs.
    Slot material = 0; ///< The one that they all have, unless `hasManyMaterials`.
    bool hasManyMaterials = false;
    uint8_t models = 0; ///< A bit for each ShadingModel.
    bool hasTintedTextures = false;
};

struct Row {
    Slot node = 0;
    uint32_t parent = 0;
};

/// A row's bounding box, aligned to the axes of its space.
struct RowBox {
    vec3 center{0};
    vec3 halfSize{0};
};

struct Block {
    static constexpr uint32_t mixed = UINT32_MAX;

    uint64_t used = 0;
    uint64_t mirrored = 0;
    uint64_t drawable = 0;
    uint64_t blended = 0;   ///< And those on top, which are sorted with them.
    uint64_t unbounded = 0; ///< Rows that may be drawn outside their box, and so are never culled.
    Stamp changed = 0;
    uint32_t batch = mixed; ///< The batch that all its drawable rows share, or `mixed`.
    vec3 maxExtent{0};      ///< How far any drawable row's shape extends from its own origin.
    vec3 center{0};         ///< Of the bounding box of the drawable rows.
    vec3 halfSize{0};
};

/// Defined in render/.
class SpaceBvh;

struct Space {
    Slot slot = 0;
    Slot scene = 0;
    Slot anchor = 0;
    /// The point, in the anchor's coordinates, that matrices are measured from. Floats are precise only near it.
    dvec3 origin{0};

    Buffer<Row> rows;
    TrackedBuffer<Affine> matrices;
    TrackedBuffer<InstanceData> instances;
    Buffer<uint32_t> batchOf;
    Buffer<InheritedStyle> inherited; ///< Empty until some node has a style.
    Buffer<Block> blocks;
    uint32_t endRow = 0;

    /// Joint matrices, morph weights and bounds of deformed rows. Empty without any. AnimationInterface::deform writes
    /// them.
    TrackedBuffer<mat4> poseTable;
    Buffer<RowBox> posedBoxes;

    BitSet holes;
    uint32_t holeCount = 0;
    BitSet dirtyTransforms; ///< Rows whose own transform changed; their descendants are implied.
    BitSet dirtyInstances;  ///< Rows whose instance data or batch may have changed, including new holes.

    Buffer<Batch> batches;
    HashIndex batchIndex;
    uint32_t batchRevision = 0;
    Stamp batchesChanged = 0; ///< When a row last joined or left a batch.

    std::shared_ptr<SpaceBvh> bvh; ///< Null until a ray is cast.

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
