#include "animation/pose_table.hpp"

#include "core/simd.hpp"
#include "scene/row_math.hpp"
#include "scene/transform.hpp"

namespace fwgl::animation {
namespace {

using namespace simd;

constexpr uint32_t texelsPerRow = sizeof(mat4) / sizeof(vec4);
constexpr uint32_t texelsPerBlock = texelsPerRow * blockRows;
constexpr uint32_t texelsPerJoint = 3;
/// Shaders are told places as floats.
constexpr uint64_t mostTexels = 1U << 24;

struct Extent {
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
        const Float4 reach = abs(columns[0]) * lane<0>(halfSize) + abs(columns[1]) * lane<1>(halfSize) +
                             abs(columns[2]) * lane<2>(halfSize);
        low = min(low, middle - reach);
        high = max(high, middle + reach);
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

/// One space's table, which is laid out afresh each time. While the cast is the same, so is every place.
class TableFiller {
public:
    TableFiller(World& world, Space& space)
        : graph_(&world.graph), world_(&world), space_(&space), handle_(world.spaces.handleOf(space.slot)),
          next_(static_cast<uint32_t>(space.rows.size())),
          changed_(std::max(space.matrices.latest(), space.looks.latest())) {}

    Status add(Deformer& deformer) {
        // The pieces of one character follow each other, and share a palette.
        const Skeleton* skeleton = deformer.skeleton.get();
        const bool ownsPalette = skeleton != nullptr && std::exchange(skeleton_, skeleton) != skeleton;
        if (ownsPalette) palette_ = take(skeleton->joints.size() * texelsPerJoint);
        const PosePlace place{handle_, graph_->poses[deformer.node].row(), skeleton ? palette_ : 0,
                              take(deformer.weights.size())};
        if (next_ > mostTexels)
            return fail(ErrorCode::limitExceeded, {"The scene has more joints and morph targets than can be drawn."});
        const bool hasMoved = std::exchange(deformer.place, place) != place;
        if (!hasMoved && !isStale(deformer)) return {};

        if (!space_->poses.grow((next_ / texelsPerRow) + 1) || !space_->posedBoxes.resize(space_->rows.size())) {
            deformer.posed = 0;
            return outOfMemory();
        }
        if (skeleton && std::exchange(written_, palette_) != palette_) writePalette(deformer);
        writeRow(deformer);
        // It is free at this point, and says which blocks need a new box.
        space_->restyled.add(place.row);
        return {};
    }

    void finish() {
        BitSet& posed = space_->restyled;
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
    uint32_t take(size_t texels) { return static_cast<uint32_t>(std::exchange(next_, next_ + texels)); }

    vec4* write(uint32_t first, size_t count) {
        for (size_t block = first / texelsPerBlock; block * texelsPerBlock < first + count; ++block)
            space_->poses.touch(static_cast<uint32_t>(block));
        return &space_->poses[0][0] + first;
    }

    [[nodiscard]] bool isHere(Handle joint) const {
        return graph_->holds(joint) && graph_->spaceOf[joint.slot] == space_;
    }

    [[nodiscard]] bool isStale(const Deformer& deformer) const {
        if (deformer.posed == 0 || deformer.hasDistantJoints) return true;
        if (changed_ < deformer.posed) return false;
        const auto hasChanged = [&](Slot node) {
            return space_->blocks[graph_->poses[node].row() / blockRows].changed > deformer.posed;
        };
        return hasChanged(deformer.node) ||
               (deformer.skeleton && std::ranges::any_of(deformer.skeleton->joints, [&](Handle joint) {
                    return !isHere(joint) || hasChanged(joint.slot);
                }));
    }

    /// One that is hidden has no row, and one under another anchor has it in another space.
    [[gnu::noinline]] void writeDistantJoint(vec4* texels, Handle joint, const Affine& inverseBind,
                                             const Deformer& deformer) const {
        if (!isInSameTree(*graph_, joint, deformer.node)) {
            multiplyInto(texels, space_->matrices[deformer.place.row], {});
            return;
        }
        const mat4 rows =
            glm::transpose(multiply(inverseOf(worldMatrix(*graph_, space_->anchor)), worldMatrix(*graph_, joint.slot)));
        multiplyInto(texels, {{rows[0], rows[1], rows[2]}}, inverseBind);
    }

    void writePalette(const Deformer& deformer) {
        const auto& [joints, inverseBinds] = *deformer.skeleton;
        vec4* texels = write(palette_, joints.size() * texelsPerJoint);
        const Affine* inverseBind = inverseBinds->data();
        hasDistantJoints_ = false;
        for (const Handle joint : joints) {
            if (isHere(joint)) [[likely]] {
                multiplyInto(texels, space_->matrices[graph_->poses[joint.slot].row()], *inverseBind);
            } else {
                hasDistantJoints_ = true;
                writeDistantJoint(texels, joint, *inverseBind, deformer);
            }
            texels += texelsPerJoint;
            ++inverseBind;
        }
    }

    void writeRow(Deformer& deformer) {
        const Deformable& mesh = *deformer.mesh;
        const PosePlace& place = deformer.place;
        deformer.hasDistantJoints = deformer.skeleton != nullptr && hasDistantJoints_;
        Float4 morphReach{};
        uint32_t count = 0;
        for (size_t i = 0; i < deformer.weights.size(); ++i) {
            const float weight = deformer.weights[i];
            if (weight == 0) continue;
            *write(place.morphs + count++, 1) = vec4(i + 1, weight, 0, 0);
            morphReach += load(&mesh.morphReach[i]) * std::abs(weight);
        }
        const vec4 header(place.palette, place.morphs, count, mesh.vertexCount);
        if ((&space_->poses[0][0])[place.row] != header) *write(place.row, 1) = header;

        // A vertex is an average of where its joints would each put it, so it is inside a box around all of those.
        Extent extent;
        const vec4* joint = &space_->poses[0][0] + place.palette;
        for (size_t i = 0; deformer.skeleton && i < mesh.jointBoxes.size(); ++i, joint += texelsPerJoint) {
            const auto& [center, halfSize] = mesh.jointBoxes[i];
            if (center.w != 0) extent.add(joint, load(&center), load(&halfSize) + morphReach);
        }
        if (!deformer.skeleton) {
            const Box& bounds = world_->meshes[graph_->shapes[deformer.node].mesh].bounds;
            extent.add(space_->matrices[place.row].rows.data(), std::bit_cast<Float4>(vec4(bounds.center(), 1)),
                       std::bit_cast<Float4>(vec4(bounds.halfSize(), 0)) + morphReach);
            // With every weight 0 nothing else has been written, and those who look for changes must find one.
            write(place.row, 1);
        }
        space_->posedBoxes[place.row] = {std::bit_cast<vec4>((extent.low + extent.high) / 2),
                                         std::bit_cast<vec4>((extent.high - extent.low) / 2)};
    }

    Graph* graph_;
    const World* world_;
    Space* space_;
    Handle handle_;
    uint64_t next_;
    Stamp changed_;
    const Skeleton* skeleton_ = nullptr;
    uint32_t palette_ = 0;
    uint32_t written_ = 0;
    bool hasDistantJoints_ = false;
};

} // namespace

Status fillPoseTables(World& world, Deformers& deformers, Slot scene) {
    for (const Slot slot : world.scene(scene).spaces) {
        Space& space = world.spaces[slot];
        TableFiller filler(world, space);
        // A failure leaves rows marked as restyled, which brings them round again.
        FWGL_TRY(deformers.forEach([&](Deformer& deformer) {
            return world.graph.spaceOf[deformer.node] == &space ? filler.add(deformer) : Status();
        }));
        filler.finish();
        const Stamp now = nextStamp();
        FWGL_TRY(deformers.forEach([&](Deformer& deformer) {
            if (world.graph.spaceOf[deformer.node] == &space) deformer.posed = now;
            return Status();
        }));
    }
    return {};
}

} // namespace fwgl::animation
