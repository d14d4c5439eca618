// A snapshot of a subtree as a skeleton, which can be posed without touching the graph.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "animation/context.hpp"

namespace fwgl::animation {

constexpr uint32_t noBone = UINT32_MAX;

/// Translation, rotation and scale. Composing them drops any shear.
struct Trs {
    dvec3 position{0};
    dquat rotation = dquat::wxyz(1, 0, 0, 0);
    dvec3 scale{1};

    /// The transform of a child. Its mirroring becomes part of the rotation, which leaves a scale of one sign.
    [[nodiscard]] Trs compose(const Trs& local) const;
    [[nodiscard]] dvec3 transform(const dvec3& point) const { return position + (rotation * (scale * point)); }
    [[nodiscard]] dvec3 toLocal(const dvec3& point) const;
    /// The local rotation that gives a child of this scale the composed rotation `wanted`.
    [[nodiscard]] dquat toLocal(const dquat& wanted, const dvec3& childScale) const;
};

/// To within about a tenth of a degree.
inline bool isSameRotation(const dquat& a, const dquat& b) { return std::abs(glm::dot(a, b)) > 1 - 5e-7; }
/// To within a thousandth of the longer one.
bool isSameVector(const dvec3& a, const dvec3& b);

struct Bone {
    Slot node = 0;
    uint32_t parent = 0;
    uint32_t end = 0; ///< One past its last descendant.
    bool isJoint = false;
    bool isPivot = false;              ///< It holds part of its child's transform, as the FBX reader's extra nodes do.
    const mat4* inverseBind = nullptr; ///< In the tree's largest skin.
    Trs rest;                          ///< Its local transform when no clip is playing.
};

/// Bones are numbered depth first. Bone 0 is the subtree's top, whose local space is called model space.
class BoneTree {
public:
    static Result<BoneTree> of(AnimationContext& context, Slot top);

    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(bones_.size()); }
    const Bone& operator[](uint32_t bone) const { return bones_[bone]; }
    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] std::string_view nameOf(uint32_t bone) const;
    /// `noBone` if the node is not in the tree.
    [[nodiscard]] uint32_t find(Handle node) const;
    [[nodiscard]] Result<Buffer<Handle>> handles() const;
    [[nodiscard]] bool isSkinned() const { return isSkinned_; }

    /// False for the ancestor itself.
    [[nodiscard]] bool isBelow(uint32_t descendant, uint32_t ancestor) const {
        return descendant > ancestor && descendant < bones_[ancestor].end;
    }
    /// Its nearest ancestor that is not a pivot.
    [[nodiscard]] uint32_t parentBoneOf(uint32_t bone) const;
    [[nodiscard]] uint32_t commonAncestor(uint32_t a, uint32_t b) const;

private:
    void markJoints(const Deformers& deformers);

    const World* world_ = nullptr;
    Buffer<Bone> bones_;
    HashIndex index_;
    bool isSkinned_ = false;
};

/// A transform for each bone of a tree. Only the bones that have been included are kept up to date.
class Pose {
public:
    Buffer<Trs> local;
    Buffer<Trs> model;

    /// The rest pose, with no bone included.
    static Result<Pose> atRest(const BoneTree& tree);
    /// Includes its ancestors too.
    void include(uint32_t bone);
    void includeAll();
    [[nodiscard]] bool includes(uint32_t bone) const { return isIncluded_[bone]; }

    /// Forward kinematics: computes `model` from `local`.
    void update();
    void update(uint32_t bone) { model[bone] = parentOf(bone).compose(local[bone]); }
    [[nodiscard]] const Trs& parentOf(uint32_t bone) const { return model[(*tree_)[bone].parent]; }

    /// These take model space, and set the bone's local transform.
    void setPosition(uint32_t bone, const dvec3& position) { local[bone].position = parentOf(bone).toLocal(position); }
    void setRotation(uint32_t bone, const dquat& rotation) {
        local[bone].rotation = parentOf(bone).toLocal(rotation, local[bone].scale);
    }

private:
    const BoneTree* tree_ = nullptr;
    Buffer<bool> isIncluded_;
};

} // namespace fwgl::animation
