#include "animation/retargeting/bone_tree.hpp"

#include "core/hash.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

double signOf(const dvec3& scale) { return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0) ? -1 : 1; }

/// A scale with negative parts is a half turn, times a scale whose parts all have one sign.
dquat halfTurnIn(const dvec3& scale) {
    const dvec3 kept(glm::greaterThanEqual(scale * signOf(scale), dvec3(0)));
    return kept.x + kept.y + kept.z == 1 ? dquat::wxyz(0, kept.x, kept.y, kept.z) : Trs().rotation;
}

dvec4 restValueOf(AnimationContext& context, Slot node, AnimationTarget::Type type) {
    const AnimationTarget target{context.world->graph.handleOf(node), 0, type};
    const uint32_t number = context.rests.find(*context.world, target);
    if (!number) return readTarget(context, target);
    context.rests.adoptEdit(context, number, target);
    return context.rests[number].value;
}

Trs restOf(AnimationContext& context, Slot node) {
    using enum AnimationTarget::Type;
    return {dvec3(restValueOf(context, node, position)),
            glm::normalize(quaternionFrom(restValueOf(context, node, rotation))),
            dvec3(restValueOf(context, node, scale))};
}

} // namespace

Trs Trs::compose(const Trs& local) const {
    Trs child{transform(local.position), rotation * local.rotation, scale * local.scale};
    if (local.scale.x >= 0 && local.scale.y >= 0 && local.scale.z >= 0) return child;
    child.rotation *= halfTurnIn(local.scale);
    child.scale = scale * glm::abs(local.scale) * signOf(local.scale);
    return child;
}

dvec3 Trs::toLocal(const dvec3& point) const { return (glm::conjugate(rotation) * (point - position)) / scale; }

dquat Trs::toLocal(const dquat& wanted, const dvec3& childScale) const {
    return glm::conjugate(rotation) * wanted * glm::conjugate(halfTurnIn(childScale));
}

bool isSameVector(const dvec3& a, const dvec3& b) {
    return glm::distance(a, b) <= (1e-3 * std::max(glm::length(a), glm::length(b))) + 1e-5;
}

Result<BoneTree> BoneTree::of(AnimationContext& context, Slot top) {
    BoneTree tree;
    tree.world_ = context.world;
    Buffer<uint32_t> path;
    for (Traversal walk(context.world->graph, top); walk; walk.step()) {
        path.truncate(walk.depth());
        const uint32_t number = tree.size();
        Bone bone{walk.node(), path.empty() ? 0 : path.back(), number + 1};
        if (number > 0) {
            bone.isPivot = fwgl::nameOf(*context.world, walk.node()).find("_$AssimpFbx$_") != std::string_view::npos;
            bone.rest = restOf(context, walk.node());
        }
        if (!tree.bones_.push(bone) || !path.push(number) || !tree.index_.add(hashValue(walk.node()), number + 1))
            return outOfMemory();
    }
    for (uint32_t bone = tree.size(); bone-- > 1;) {
        uint32_t& end = tree.bones_[tree[bone].parent].end;
        end = std::max(end, tree[bone].end);
    }
    tree.markJoints(context.deformers);
    return tree;
}

void BoneTree::markJoints(const Deformers& deformers) {
    const Deformer* largest = nullptr;
    for (uint32_t mesh = 0; mesh < size(); ++mesh) {
        const Deformer* deformer = deformers.find(bones_[mesh].node);
        if (!deformer || !deformer->skeleton || !deformer->skin) continue;
        const Buffer<Handle>& joints = deformer->skeleton->joints;
        for (const Handle joint : joints) {
            if (const uint32_t bone = find(joint); bone != noBone) bones_[bone].isJoint = isSkinned_ = true;
        }
        if (!largest || joints.size() > largest->skeleton->joints.size()) largest = deformer;
    }
    for (size_t i = 0; largest && i < largest->skeleton->joints.size(); ++i) {
        const uint32_t bone = find(largest->skeleton->joints[i]);
        if (bone != noBone) bones_[bone].inverseBind = &largest->skin->inverseBinds[i];
    }
}

std::string_view BoneTree::nameOf(uint32_t bone) const { return fwgl::nameOf(*world_, bones_[bone].node); }

uint32_t BoneTree::find(Handle node) const {
    if (!world_->graph.holds(node)) return noBone;
    return index_.find(hashValue(node.slot), [&](uint32_t n) { return bones_[n - 1].node == node.slot; }) - 1;
}

Result<Buffer<Handle>> BoneTree::handles() const {
    Buffer<Handle> all;
    if (!all.reserve(size())) return outOfMemory();
    for (const Bone& bone : bones_) all.pushReserved(world_->graph.handleOf(bone.node));
    return all;
}

uint32_t BoneTree::parentBoneOf(uint32_t bone) const {
    do bone = bones_[bone].parent;
    while (bones_[bone].isPivot);
    return bone;
}

uint32_t BoneTree::commonAncestor(uint32_t a, uint32_t b) const {
    while (a != b && !isBelow(b, a)) a = bones_[a].parent;
    return a;
}

Result<Pose> Pose::atRest(const BoneTree& tree) {
    Pose pose;
    pose.tree_ = &tree;
    if (!pose.local.resize(tree.size()) || !pose.model.resize(tree.size()) || !pose.isIncluded_.resize(tree.size()))
        return outOfMemory();
    for (uint32_t bone = 1; bone < tree.size(); ++bone) {
        pose.local[bone] = tree[bone].rest;
        pose.update(bone);
    }
    return pose;
}

void Pose::include(uint32_t bone) {
    while (bone != 0 && !std::exchange(isIncluded_[bone], true)) bone = (*tree_)[bone].parent;
}

void Pose::includeAll() {
    for (uint32_t bone = 1; bone < tree_->size(); ++bone) isIncluded_[bone] = true;
}

void Pose::update() {
    for (uint32_t bone = 1; bone < tree_->size(); bone = isIncluded_[bone] ? bone + 1 : (*tree_)[bone].end) {
        if (isIncluded_[bone]) update(bone);
    }
}

} // namespace fwgl::animation
