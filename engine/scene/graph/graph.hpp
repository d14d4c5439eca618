#pragma once

#include "core/buffer.hpp"
#include "core/color.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"
#include "core/hash_index.hpp"
#include "core/paged_buffer.hpp"
#include "scene/graph/kind.hpp"

namespace fwgl {

struct Space;

/// A node's local transform in floats: all that the per-frame update reads, packed as three SIMD vectors.
struct Transform {
    static constexpr uint32_t rowMask = (1U << 24) - 1;
    static constexpr uint32_t anglesAreStale = 1U << 24; ///< The quaternion has changed since angles were set.
    static constexpr uint32_t isAimed = 1U << 25; ///< It has a look-at target, which is applied whenever it moves.
    static constexpr uint32_t isSheared = 1U << 26;
    static constexpr uint32_t hasDofMatrix = 1U << 27; ///< A joint whose angles are not all 0.

    vec4 rotation{0, 0, 0, 1};
    vec3 position{0};
    uint32_t generation = generation::vacant;
    vec3 scale{1};
    uint32_t rowAndFlags = 0;

    [[nodiscard]] uint32_t row() const { return rowAndFlags & rowMask; }
    void setRow(uint32_t row) { rowAndFlags = (rowAndFlags & ~rowMask) | row; }
    [[nodiscard]] bool has(uint32_t flag) const { return (rowAndFlags & flag) != 0; }
    void set(uint32_t flag, bool on) { rowAndFlags = on ? rowAndFlags | flag : rowAndFlags & ~flag; }
    [[nodiscard]] bool isMirrored() const { return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0); }
};
static_assert(sizeof(Transform) == 48);

/// The transform in full precision, so that it reads back as it was set.
struct AuthoredTransform {
    dvec3 position{0};
    dvec3 angles{0};
    dvec3 scale{1};
};

struct Node {
    Slot parent = 0;
    Slot firstChild = 0;
    Slot next = 0;
    Slot previous = 0; ///< In a first child, this is the last child.
    Slot name = 0;
    Slot dataSlot = 0;   ///< In the pool that `kind` selects.
    uint32_t origin = 0; ///< See World::reserveOrigins.
    Kind kind = Kind::group;
    bool visible = true;
    bool castsShadow : 1 = true;
    bool receivesShadow : 1 = true;
    bool hasAnimation : 1 = false; ///< The animation system has data for it.
    bool isDeformed : 1 = false;   ///< It is skinned or morphed.
    bool isDerived : 1 = false;    ///< Created by a game system or a helper, for display only. Ray casts ignore it.
    bool isOfHelper : 1 = false;   ///< A derived node that is a part of its parent, such as an arrow's label.
    bool isUpdated : 1 = false;    ///< Its mesh is no longer the one that its file gave it.
    uint8_t rigidMoves = 0;        ///< How often it has moved a large subtree rigidly; see layout.hpp.
};

struct Shape {
    Color color = white;
    vec3 size{1}; ///< Scales the mesh, but not the children.
    Slot mesh = 0;
    Slot material = 0;
    Slot texture = 0;
};

/// The scene graph: every node of every scene, and detached ones, as a structure of arrays indexed by slot.
class Graph {
public:
    Buffer<Transform> transforms;
    Buffer<Space*> spaceOf; ///< Null unless the node is shown in a scene.
    Buffer<Node> nodes;
    PagedBuffer<AuthoredTransform> authored;
    PagedBuffer<Shape> shapes;
    Buffer<dmat4> dofMatrices; ///< Indexed by a joint's `dataSlot`; see joints.hpp.
    uint64_t revision = 0;     ///< Changes with any link, and with any id in a tree.

    Result<Slot> add(Kind kind);
    /// The node must be unlinked.
    void remove(Slot slot);

    [[nodiscard]] bool holds(Handle handle) const {
        return handle.slot < transforms.size() && transforms[handle.slot].generation == handle.generation;
    }
    [[nodiscard]] Handle handleOf(Slot slot) const {
        return slot ? Handle{slot, transforms[slot].generation} : Handle{};
    }
    [[nodiscard]] uint32_t count() const { return count_; }

    /// Null removes it. The caller marks the node as moved.
    Status setShear(Slot slot, const dmat3* shear);
    /// Whether any node may have a shear or a DOF matrix beside its translation, rotation and scale.
    [[nodiscard]] bool hasNonTrsNodes() const { return !shears_.empty() || !dofMatrices.empty(); }
    [[nodiscard]] const dmat3* shearOf(Slot slot) const {
        return transforms[slot].has(Transform::isSheared) ? &shears_[findShear(slot) - 1].matrix : nullptr;
    }

    void append(Slot parent, Slot child);
    void unlink(Slot child);

    [[nodiscard]] Slot rootOf(Slot slot) const;
    /// True for the node itself too.
    [[nodiscard]] bool isWithin(Slot slot, Slot top) const;

private:
    /// For the few nodes that have one: local matrix = T R shear S.
    struct Shear {
        Slot node = 0;
        dmat3 matrix{1};
    };
    /// The position in `shears_`, counted from 1.
    [[nodiscard]] uint32_t findShear(Slot slot) const;
    void removeShear(Slot slot);

    Buffer<Shear> shears_;
    HashIndex shearIndex_;
    Slot firstFree_ = 0;
    uint32_t count_ = 0;
};

/// A depth-first, pre-order traversal of a subtree. It needs no stack, however deep the subtree is.
class Traversal {
public:
    Traversal(const Graph& graph, Slot top) : graph_(&graph), node_(top) {}

    explicit operator bool() const { return node_ != 0; }
    [[nodiscard]] Slot node() const { return node_; }
    [[nodiscard]] uint32_t depth() const { return depth_; }
    /// Makes the next step skip this node's descendants.
    void skipChildren() { descend_ = false; }

    void step() {
        const Node* node = &graph_->nodes[node_];
        if (std::exchange(descend_, true) && node->firstChild) {
            node_ = node->firstChild;
            ++depth_;
            return;
        }
        for (; depth_ > 0 && !node->next; --depth_) node = &graph_->nodes[node->parent];
        node_ = depth_ > 0 ? node->next : 0;
    }

private:
    const Graph* graph_;
    Slot node_;
    uint32_t depth_ = 0;
    bool descend_ = true;
};

} // namespace fwgl
