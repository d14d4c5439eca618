#include "animation/skinning/pose_table.hpp"

#include "core/simd.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/spaces/row_math.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

using namespace simd;

constexpr uint32_t texelsPerRow = sizeof(mat4) / sizeof(vec4);
constexpr uint32_t texelsPerBlock = texelsPerRow * blockRows;
constexpr uint32_t texelsPerJoint = 3;
/// Shaders receive offsets as floats, which hold integers exactly up to 2^24.
constexpr uint64_t maxTexels = 1U << 24;

struct SimdBounds {
    Float4 low = splat(static_cast<float>(largestNumber));
    Float4 high = -low;

    void add(const vec4* rows, Float4 center, Float4 halfSize) {
        const Float4 x = load(rows);
        const Float4 y = load(rows + 1);
        const Float4 z = load(rows + 2);
        const Float4 front = shuffle<0, 4, 1, 5>(x, y);
        const Float4 back = shuffle<2, 6, 3, 7>(x, y);
        const std::array columns = {shuffle<0, 1, 4, 4>(front, z), shuffle<2, 3, 5, 5>(front, z),
                                    shuffle<0, 1, 6, 6>(back, z), shuffle<2, 3, 7, 7>(back, z)};
        const Float4 middle =
            (columns[0] * lane<0>(center) + columns[1] * lane<1>(center)) + (columns[2] * lane<2>(center) + columns[3]);
        const Float4 radius = abs(columns[0]) * lane<0>(halfSize) + abs(columns[1]) * lane<1>(halfSize) +
                              abs(columns[2]) * lane<2>(halfSize);
        low = min(low, middle - radius);
        high = max(high, middle + radius);
    }
};

void multiplyInto(vec4* product, const Affine& a, const Affine& b) {
    const Float4 x = load(b.rows.data());
    const Float4 y = load(&b.rows[1]);
    const Float4 z = load(&b.rows[2]);
    for (const vec4& row : a.rows) {
        const Float4 p = load(&row);
        store(product++, (lane<0>(p) * x + lane<1>(p) * y) + (lane<2>(p) * z + mask(p, Int4{0, 0, 0, -1})));
    }
}

/// Lays out one space's pose table, anew on each update. Offsets do not move unless the set of deformed meshes changes.
class PoseTableWriter {
public:
    PoseTableWriter(World& world, Space& space)
        : graph_(&world.graph), meshes_(&world.meshes), space_(&space), handle_(world.spaces.handleOf(space.slot)),
          next_(static_cast<uint32_t>(space.rows.size())),
          changed_(std::max(space.matrices.latest(), space.instances.latest())) {}

    Status add(Deformer& deformer) {
        // The meshes of one character are consecutive, and share a matrix palette.
        const Skeleton* skeleton = deformer.skeleton.get();
        const bool ownsPalette = skeleton != nullptr && std::exchange(skeleton_, skeleton) != skeleton;
        if (ownsPalette) palette_ = allocate(skeleton->joints.size() * texelsPerJoint);
        const PoseOffsets offsets{handle_, graph_->transforms[deformer.node].row(), skeleton ? palette_ : 0,
                                  allocate(deformer.weights.size())};
        if (next_ > maxTexels)
            return fail(ErrorCode::limitExceeded, {"The scene has more joints and morph targets than can be drawn."});
        const bool hasMoved = std::exchange(deformer.offsets, offsets) != offsets;
        if (!hasMoved && !isStale(deformer)) return {};

        if (!space_->poseTable.grow((next_ / texelsPerRow) + 1) || !space_->posedBoxes.resize(space_->rows.size())) {
            deformer.posed = 0;
            return outOfMemory();
        }
        if (skeleton && std::exchange(written_, palette_) != palette_) writePalette(deformer);
        writeRow(deformer);
        // The dirty set is empty at this stage, so it is reused to mark the blocks whose bounds need updating.
        space_->dirtyInstances.add(offsets.row);
        return {};
    }

    void finish() {
        BitSet& posed = space_->dirtyInstances;
        for (uint32_t at = posed.nextWord(0); at != BitSet::none; at = posed.nextWord(at + 1)) {
            posed.setWord(at, 0);
            updateBox(*space_, at);
            Block& block = space_->blocks[at];
            vec3 low = block.center - block.halfSize;
            vec3 high = block.center + block.halfSize;
            forEachBit(block.drawable, at * blockRows, [&](uint32_t row) {
                if (!space_->batches[space_->batchOf[row]].key.deformed) return;
                low = glm::min(low, space_->posedBoxes[row].center - space_->posedBoxes[row].halfSize);
                high = glm::max(high, space_->posedBoxes[row].center + space_->posedBoxes[row].halfSize);
            });
            block.center = (low + high) / 2.0F;
            block.halfSize = (high - low) / 2.0F;
        }
    }

private:
    uint32_t allocate(size_t texels) { return static_cast<uint32_t>(std::exchange(next_, next_ + texels)); }

    vec4* write(uint32_t first, size_t count) {
        for (size_t block = first / texelsPerBlock; block * texelsPerBlock < first + count; ++block)
            space_->poseTable.touch(static_cast<uint32_t>(block));
        return &space_->poseTable[0][0] + first;
    }

    [[nodiscard]] bool isHere(Handle joint) const {
        return graph_->holds(joint) && graph_->spaceOf[joint.slot] == space_;
    }

    [[nodiscard]] bool isStale(const Deformer& deformer) const {
        if (deformer.posed == 0 || deformer.hasJointsOutsideSpace) return true;
        if (changed_ < deformer.posed) return false;
        const auto hasChanged = [&](Slot node) {
            return space_->blocks[graph_->transforms[node].row() / blockRows].changed > deformer.posed;
        };
        return hasChanged(deformer.node) ||
               (deformer.skeleton && std::ranges::any_of(deformer.skeleton->joints, [&](Handle joint) {
                    return !isHere(joint) || hasChanged(joint.slot);
                }));
    }

    /// For a joint with no row in this space: it is hidden, or under another anchor.
    [[gnu::noinline]] void writeJointOutsideSpace(vec4* texels, Handle joint, const Affine& inverseBind,
                                                  const Deformer& deformer) const {
        if (!isInSameTree(*graph_, joint, deformer.node)) {
            multiplyInto(texels, space_->matrices[deformer.offsets.row], {});
            return;
        }
        const mat4 rows =
            glm::transpose(multiply(affineInverse(spaceToWorld(*graph_, *space_)), worldMatrix(*graph_, joint.slot)));
        multiplyInto(texels, {{rows[0], rows[1], rows[2]}}, inverseBind);
    }

    void writePalette(const Deformer& deformer) {
        const auto& [joints, inverseBinds] = *deformer.skeleton;
        vec4* texels = write(palette_, joints.size() * texelsPerJoint);
        const Affine* inverseBind = inverseBinds->data();
        hasJointsOutsideSpace_ = false;
        for (const Handle joint : joints) {
            if (isHere(joint)) [[likely]] {
                multiplyInto(texels, space_->matrices[graph_->transforms[joint.slot].row()], *inverseBind);
            } else {
                hasJointsOutsideSpace_ = true;
                writeJointOutsideSpace(texels, joint, *inverseBind, deformer);
            }
            texels += texelsPerJoint;
            ++inverseBind;
        }
    }

    void writeRow(Deformer& deformer) {
        const DeformableMesh& mesh = *deformer.mesh;
        const PoseOffsets& offsets = deformer.offsets;
        deformer.hasJointsOutsideSpace = deformer.skeleton != nullptr && hasJointsOutsideSpace_;
        Float4 morphExtents{};
        uint32_t count = 0;
        for (size_t i = 0; i < deformer.weights.size(); ++i) {
            const float weight = deformer.weights[i];
            if (weight == 0) continue;
            *write(offsets.morphs + count++, 1) = vec4(i + mesh.firstMorphSection, weight, 0, 0);
            morphExtents += load(&mesh.morphExtents[i]) * std::abs(weight);
        }
        const vec4 header(offsets.palette, offsets.morphs, count, mesh.vertexCount);
        if ((&space_->poseTable[0][0])[offsets.row] != header) *write(offsets.row, 1) = header;

        // A skinned vertex is a convex combination of its per-joint positions, so the union of the joint boxes bounds
        // it.
        SimdBounds extent;
        const vec4* joint = &space_->poseTable[0][0] + offsets.palette;
        for (size_t i = 0; deformer.skeleton && i < mesh.jointBoxes.size(); ++i, joint += texelsPerJoint) {
            const auto& [center, halfSize] = mesh.jointBoxes[i];
            if (center.w != 0) extent.add(joint, load(&center), load(&halfSize) + morphExtents);
        }
        if (!deformer.skeleton) {
            const Box& bounds = (*meshes_)[graph_->shapes[deformer.node].mesh].bounds;
            extent.add(space_->matrices[offsets.row].rows.data(), std::bit_cast<Float4>(vec4(bounds.center(), 1)),
                       std::bit_cast<Float4>(vec4(bounds.halfSize(), 0)) + morphExtents);
            // With all weights 0 nothing else has been written, so touch the header for the change to be seen.
            write(offsets.row, 1);
        }
        space_->posedBoxes[offsets.row] = {std::bit_cast<vec4>((extent.low + extent.high) / 2),
                                           std::bit_cast<vec4>((extent.high - extent.low) / 2)};
    }

    Graph* graph_;
    const MeshStore* meshes_;
    Space* space_;
    Handle handle_;
    uint64_t next_;
    Stamp changed_;
    const Skeleton* skeleton_ = nullptr;
    uint32_t palette_ = 0;
    uint32_t written_ = 0;
    bool hasJointsOutsideSpace_ = false;
};

} // namespace

Status fillPoseTables(World& world, Deformers& deformers, Slot scene) {
    for (const Slot slot : world.scene(scene).spaces) {
        Space& space = world.spaces[slot];
        PoseTableWriter writer(world, space);
        // A failure leaves rows marked dirty, so the next update retries them.
        FWGL_TRY(deformers.forEach([&](Deformer& deformer) {
            return world.graph.spaceOf[deformer.node] == &space ? writer.add(deformer) : Status();
        }));
        writer.finish();
        const Stamp now = nextStamp();
        FWGL_TRY(deformers.forEach([&](Deformer& deformer) {
            if (world.graph.spaceOf[deformer.node] == &space) deformer.posed = now;
            return Status();
        }));
    }
    return {};
}

} // namespace fwgl::animation
