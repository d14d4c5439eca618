#include "animation/retargeting/humanoid.hpp"

#include "scene/transform/rotation.hpp"

namespace fwgl::animation {
namespace {

using enum BodyPart;
using Parts = std::initializer_list<BodyPart>;

dvec3 nearestAxis(const dvec3& v) {
    int axis = std::abs(v.x) > std::abs(v.y) ? 0 : 1;
    if (std::abs(v.z) > std::abs(v[axis])) axis = 2;
    dvec3 unit(0);
    unit[axis] = v[axis] < 0 ? -1 : 1;
    return unit;
}

class HumanoidFinder {
public:
    HumanoidFinder(const BoneTree& tree, std::span<const BoneLabel> labels, const Pose& rest)
        : tree_(&tree), labels_(labels), rest_(&rest) {}

    Humanoid find() {
        for (const Side side : {Side::left, Side::right}) {
            Humanoid::Limbs& limbs = found_.sides[static_cast<size_t>(side)];
            limbs.leg = findLimb(side, {thigh, leg, hip}, {shin, knee, leg}, {ankle, foot, leg}, foot);
            limbs.arm = findLimb(side, {upperArm, arm, shoulder}, {forearm, elbow, arm}, {hand, wrist, arm}, hand);
            if (!limbs.leg[0] || !limbs.arm[0]) return {};
            limbs.leg[3] = best({toes, foot, leg}, side, limbs.leg[2]);
            limbs.clavicle = best({clavicle, shoulder}, side);
            if (limbs.clavicle == limbs.arm[0] || tree_->isBelow(limbs.clavicle, limbs.arm[0])) limbs.clavicle = 0;
            findFingers(side, limbs);
        }
        const double length = found_.legLength(*rest_);
        if (!isUsable(length) || length <= 0) return {};
        found_.hips = findHips();
        if (!found_) return {};
        found_.chest = findChest();
        found_.head = findHead();
        return found_;
    }

private:
    /// The bone below `ancestor` that is the first of these parts to be found there, or 0.
    [[nodiscard]] uint32_t best(Parts parts, Side side, uint32_t ancestor = 0) const {
        uint32_t chosen = 0;
        for (const BodyPart part : parts) {
            for (uint32_t bone = ancestor + 1; bone < (*tree_)[ancestor].end; ++bone) {
                const BoneLabel& label = labels_[bone];
                if (label.part == part && label.side == side && (!chosen || label.rank > labels_[chosen].rank))
                    chosen = bone;
            }
            if (chosen) break;
        }
        return chosen;
    }

    [[nodiscard]] uint32_t firstChildOf(uint32_t bone) const { return tree_->isBelow(bone + 1, bone) ? bone + 1 : 0; }

    /// @param looseEnd Rigs for inverse kinematics keep this part outside the limb's hierarchy.
    [[nodiscard]] BoneChain findLimb(Side side, Parts uppers, Parts lowers, Parts ends, BodyPart looseEnd) const {
        for (const BodyPart part : uppers) {
            const uint32_t upper = best({part}, side);
            const uint32_t lower = upper ? best(lowers, side, upper) : 0;
            if (!lower) continue;
            uint32_t end = best(ends, side, lower);
            if (!end) end = best({looseEnd}, side);
            if (!end) end = firstChildOf(lower);
            if (end) return {upper, lower, end, 0};
        }
        return {};
    }

    void findFingers(Side side, Humanoid::Limbs& limbs) const {
        for (size_t finger = 0; finger < limbs.fingers.size(); ++finger) {
            const auto part = static_cast<BodyPart>(static_cast<size_t>(thumb) + finger);
            uint32_t above = limbs.arm[2];
            for (uint32_t& bone : limbs.fingers[finger]) above = bone = above ? best({part}, side, above) : 0;
        }
        limbs.arm[3] = limbs.fingers[2][0];
    }

    [[nodiscard]] uint32_t armsAncestor() const {
        return tree_->commonAncestor(found_.sides[0].arm[0], found_.sides[1].arm[0]);
    }

    [[nodiscard]] uint32_t findHips() const {
        const uint32_t ofLegs = tree_->commonAncestor(found_.sides[0].leg[0], found_.sides[1].leg[0]);
        const uint32_t ofAll = tree_->commonAncestor(ofLegs, armsAncestor());
        const uint32_t named = best({hips, hip}, Side::center);
        if (named && (named == ofAll || tree_->isBelow(ofAll, named))) return named;
        const double distance = glm::distance(rest_->model[ofAll].position, found_.betweenLegs(*rest_, 0));
        if (ofAll && distance < found_.legLength(*rest_) / 2) return ofAll;
        // The limbs hang from a root on the ground, as in Rigify, whose hips are the first bone of its spine.
        const uint32_t lowest = named ? named : best({spine}, Side::center);
        return lowest ? lowest : ofAll;
    }

    [[nodiscard]] uint32_t findChest() const {
        const uint32_t ofArms = armsAncestor();
        // 3ds Max's Biped hangs the arms from the neck.
        if (tree_->isBelow(ofArms, found_.hips))
            return labels_[ofArms].part == neck ? tree_->parentBoneOf(ofArms) : ofArms;
        const dvec3 up = found_.upIn(*rest_);
        const double shoulders = glm::dot(up, rest_->model[found_.sides[0].arm[0]].position);
        uint32_t chest = found_.hips;
        while (const uint32_t next = best({spine}, Side::center, chest)) {
            if (glm::dot(up, rest_->model[next].position) >= shoulders) break;
            chest = next;
        }
        return chest;
    }

    /// Where no bone is called the head, it is the last of the neck or the spine.
    [[nodiscard]] uint32_t findHead() const {
        uint32_t last = best({head}, Side::center, found_.chest);
        if (last) return last;
        while (const uint32_t next = best({neck, spine}, Side::center, last ? last : found_.chest)) last = next;
        return last;
    }

    const BoneTree* tree_;
    std::span<const BoneLabel> labels_;
    const Pose* rest_;
    Humanoid found_;
};

dquat rotationIn(const dmat4& matrix) { return glm::quat_cast(orientationOf(matrix)); }

/// Turns a bone as it was turned from its parent when the skin was bound. False if that is how it rests, or is not
/// known.
bool applyBindRotation(const BoneTree& tree, uint32_t bone, Pose& pose) {
    const uint32_t parent = tree.parentBoneOf(bone);
    if (!tree[parent].inverseBind || !tree[bone].inverseBind) return false;
    const dmat4 bound = multiply(dmat4(*tree[parent].inverseBind), affineInverse(dmat4(*tree[bone].inverseBind)));
    // Matrices that put the bone somewhere else, such as glTF's default of the identity, do not describe a pose.
    const dvec3 offset = pose.model[parent].toLocal(pose.model[bone].position);
    const bool fits = glm::distance(dvec3(bound[3]), offset) < glm::length(offset) / 10;
    const dvec3& scale = tree[bone].rest.scale;
    if (!fits || std::min({scale.x, scale.y, scale.z}) <= 0) return false;
    const dquat rotation = pose.model[parent].rotation * rotationIn(bound);
    if (isSameRotation(rotation, pose.model[bone].rotation)) return false;
    pose.setRotation(bone, rotation);
    pose.update(bone);
    return true;
}

double lowestAnkle(const Humanoid& humanoid, const Pose& pose, const dvec3& up) {
    return std::min(glm::dot(up, pose.model[humanoid.sides[0].leg[2]].position),
                    glm::dot(up, pose.model[humanoid.sides[1].leg[2]].position));
}

} // namespace

Humanoid Humanoid::find(const BoneTree& tree, std::span<const BoneLabel> labels, const Pose& rest) {
    return HumanoidFinder(tree, labels, rest).find();
}

dvec3 Humanoid::betweenLegs(const Pose& pose, size_t bone) const {
    return (pose.model[sides[0].leg[bone]].position + pose.model[sides[1].leg[bone]].position) / 2.0;
}

double Humanoid::legLength(const Pose& pose) const {
    double sum = 0;
    for (const Limbs& limbs : sides) {
        for (size_t i = 0; i < 2; ++i)
            sum += glm::distance(pose.model[limbs.leg[i]].position, pose.model[limbs.leg[i + 1]].position);
    }
    return sum / 2;
}

dvec3 Humanoid::upIn(const Pose& pose) const { return nearestAxis(betweenLegs(pose, 0) - betweenLegs(pose, 2)); }

Result<Pose> referencePoseOf(const BoneTree& tree, const Humanoid& humanoid) {
    FWGL_LET(pose, Pose::atRest(tree));
    const Trs hipsAtRest = pose.model[humanoid.hips];
    const dvec3 up = humanoid.upIn(pose);
    const double ground = lowestAnkle(humanoid, pose, up);
    bool isPosed = false;
    for (uint32_t bone = humanoid.hips + 1; bone < tree[humanoid.hips].end; ++bone) {
        pose.update(bone);
        isPosed |= applyBindRotation(tree, bone, pose);
    }
    if (!isPosed) return std::move(pose);

    if (const mat4* inverseBind = tree[humanoid.hips].inverseBind) {
        // The skin was bound in a space whose axes are those of model space, in some order.
        const dquat bound = rotationIn(affineInverse(dmat4(*inverseBind)));
        const dquat toModel = hipsAtRest.rotation * glm::conjugate(bound);
        const dvec3 y = nearestAxis(toModel * dvec3(0, 1, 0));
        const dvec3 z = toModel * dvec3(0, 0, 1);
        pose.setRotation(humanoid.hips, glm::quat_cast(basisAlong(nearestAxis(z - (y * glm::dot(y, z))), y)) * bound);
    }
    pose.includeAll();
    pose.update();
    pose.setPosition(humanoid.hips, hipsAtRest.position + (up * (ground - lowestAnkle(humanoid, pose, up))));
    pose.update();
    return std::move(pose);
}

} // namespace fwgl::animation
