#include "animation/retargeting/humanoid_retarget.hpp"

namespace fwgl::animation {
namespace {

using enum AnimatedProperty;

/// The smallest rotation that takes one direction to another.
dquat rotationBetween(const dvec3& from, const dvec3& to) {
    const dvec3 a = normalizeOr(from, normalizeOr(to, {0, 1, 0}));
    const dvec3 b = normalizeOr(to, a);
    const double w = 1 + glm::dot(a, b);
    const dvec3 axis = w < 1e-9 ? basisAlong(a, {0, 1, 0})[0] : glm::cross(a, b);
    return glm::normalize(quaternionFrom({axis, w}));
}

dquat slerpOf(const dquat& a, const dquat& b, double t) {
    const auto floats = [](const dquat& q) { return std::bit_cast<Float4>(vec4(numbersOf(q))); };
    return glm::normalize(quaternionFrom(std::bit_cast<vec4>(slerp(floats(a), floats(b), static_cast<float>(t)))));
}

/// One side of the retargeting, and its measurements in its reference pose.
struct Body : Character {
    Pose reference;
    Pose pose;
    dvec3 up{0};
    dquat facing = Trs().rotation; ///< From +X to its left and +Y up, to model space.
    dvec3 origin{0};               ///< Under its hip joints, at the height of its ankles.
    double legLength = 0;

    Status measure(const Character& character) {
        static_cast<Character&>(*this) = character;
        FWGL_LET(neutral, referencePoseOf(*tree, humanoid));
        FWGL_LET(rest, Pose::atRest(*tree));
        reference = std::move(neutral);
        pose = std::move(rest);
        up = humanoid.upIn(reference);
        const dvec3 left = offset(humanoid.sides[1].leg[0], humanoid.sides[0].leg[0]);
        facing = glm::quat_cast(basisAlong(glm::cross(left, up), up));
        const dvec3 hipJoints = humanoid.betweenLegs(reference, 0);
        origin = hipJoints - (up * glm::dot(up, hipJoints - humanoid.betweenLegs(reference, 2)));
        legLength = humanoid.legLength(reference);
        for (const Humanoid::Limbs& limbs : humanoid.sides) {
            for (const uint32_t bone : limbs.leg) pose.include(bone);
        }
        return {};
    }

    [[nodiscard]] dvec3 offset(uint32_t from, uint32_t to) const {
        return reference.model[to].position - reference.model[from].position;
    }
    /// How the bone has turned from the reference pose, in model space.
    [[nodiscard]] dquat turnOf(uint32_t bone) const {
        return pose.model[bone].rotation * glm::conjugate(reference.model[bone].rotation);
    }
    /// The least that an ankle, or a toe, has risen from where it stands.
    [[nodiscard]] double footHeight(bool withToes) const {
        double lowest = largestNumber;
        for (const Humanoid::Limbs& limbs : humanoid.sides) {
            for (const uint32_t bone : {limbs.leg[2], limbs.leg[withToes ? 3 : 2]})
                lowest = std::min(lowest, glm::dot(up, pose.model[bone].position - reference.model[bone].position));
        }
        return lowest;
    }
    [[nodiscard]] bool hasToes() const { return humanoid.sides[0].leg[3] != 0 && humanoid.sides[1].leg[3] != 0; }
    /// The bones from `top` down to its descendant `bottom`.
    [[nodiscard]] Result<Buffer<uint32_t>> path(uint32_t top, uint32_t bottom) const {
        Buffer<uint32_t> bones;
        for (uint32_t bone = bottom; bone > top; bone = tree->parentBoneOf(bone)) {
            if (!bones.push(bone)) return outOfMemory();
        }
        if (!bones.push(top)) return outOfMemory();
        std::ranges::reverse(bones);
        return bones;
    }
};

/// What drives one bone of the target.
struct Link {
    uint32_t source = 0; ///< 0 if nothing does.
    /// In a spine with another number of bones, it lies `fraction` of the way from `previous` to `source`.
    uint32_t previous = 0;
    double fraction = 1;
    dquat alignment = Trs().rotation;
    bool isMatchedByName = false; ///< It is no part of a humanoid: a tail, say, or a prop.
};

/// A bone that is not a descendant of the one that it is joined to, as a foot may not be in a rig for IK.
struct LooseBone {
    uint32_t bone = 0;
    uint32_t anchor = 0;
};

class HumanoidRetargeter {
public:
    explicit HumanoidRetargeter(const BoneTracks& tracks) : tracks_(&tracks) {}

    Result<std::vector<Channel>> run(const Character& source, const Character& target, const BoneMap& map) {
        FWGL_TRY(from_.measure(source));
        FWGL_TRY(to_.measure(target));
        facing_ = to_.facing * glm::conjugate(from_.facing);
        ratio_ = to_.legLength / from_.legLength;
        if (!links_.resize(to_.tree->size()) || !isUsed_.resize(from_.tree->size())) return outOfMemory();
        FWGL_TRY(linkBody());
        linkByName(map);
        FWGL_TRY(chooseChannels());
        FWGL_LET(samples, tracks_->timesFor(from_.pose));
        for (const float time : samples.times) {
            tracks_->sample(time, from_.pose);
            poseTarget();
            FWGL_TRY(recorder_.record(*to_.tree, to_.pose));
        }
        return recorder_.finish(*to_.tree, samples);
    }

private:
    void link(uint32_t source, uint32_t target, const dquat& alignment = Trs().rotation) {
        if (!source || !target) return;
        links_[target] = {source, source, 1, alignment};
        isUsed_[source] = true;
    }

    /// Spreads the turns of one run of bones over another. Their first bones correspond, as do their last.
    Status linkRun(uint32_t sourceTop, uint32_t sourceBottom, uint32_t targetTop, uint32_t targetBottom) {
        if (!sourceBottom || !targetBottom) return {};
        FWGL_LET(source, from_.path(sourceTop, sourceBottom));
        FWGL_LET(target, to_.path(targetTop, targetBottom));
        for (const uint32_t bone : source) isUsed_[bone] = true;
        for (size_t i = 1; i < target.size(); ++i) {
            const double at = static_cast<double>(i * (source.size() - 1)) / static_cast<double>(target.size() - 1);
            const auto next = static_cast<size_t>(std::ceil(at));
            links_[target[i]] = {source[next], source[static_cast<size_t>(at)], 1 - (std::ceil(at) - at)};
        }
        return {};
    }

    /// Links the first `count` bones, each aligned to point at the next. Returns the alignment of the last.
    dquat linkChain(const BoneChain& source, const BoneChain& target, size_t count, dquat alignment) {
        for (size_t i = 0; i < count && source[i] && target[i]; ++i) {
            if (source[i + 1] && target[i + 1]) {
                alignment = rotationBetween(alignment * to_.offset(target[i], target[i + 1]),
                                            facing_ * from_.offset(source[i], source[i + 1])) *
                            alignment;
            }
            link(source[i], target[i], alignment);
        }
        return alignment;
    }

    Status findLooseBones(std::initializer_list<uint32_t> chain) {
        uint32_t anchor = 0;
        for (const uint32_t bone : chain) {
            if (!bone) continue;
            if (anchor && !to_.tree->isBelow(bone, anchor) && !loose_.push({bone, anchor})) return outOfMemory();
            anchor = bone;
        }
        return {};
    }

    Status linkBody() {
        const Humanoid& source = from_.humanoid;
        const Humanoid& target = to_.humanoid;
        link(source.hips, target.hips);
        FWGL_TRY(linkRun(source.hips, source.chest, target.hips, target.chest));
        FWGL_TRY(linkRun(source.chest, source.head, target.chest, target.head));
        for (size_t side = 0; side < 2; ++side) {
            const Humanoid::Limbs& from = source.sides[side];
            const Humanoid::Limbs& to = target.sides[side];
            linkChain(from.leg, to.leg, 2, Trs().rotation);
            for (size_t i = 2; i < to.leg.size(); ++i) link(from.leg[i], to.leg[i]);
            link(from.clavicle, to.clavicle);
            const dquat ofHand = linkChain(from.arm, to.arm, 3, Trs().rotation);
            for (size_t i = 0; i < to.fingers.size(); ++i) linkChain(from.fingers[i], to.fingers[i], 3, ofHand);
            FWGL_TRY(findLooseBones({target.hips, to.leg[0], to.leg[1], to.leg[2]}));
            FWGL_TRY(findLooseBones({target.chest, to.clavicle, to.arm[0], to.arm[1], to.arm[2]}));
        }
        return {};
    }

    /// The bones above the hips are left out, since the hips take their movement.
    void linkByName(const BoneMap& map) {
        for (const auto [source, target] : map.given) {
            if (links_[target].source) link(source, target, links_[target].alignment);
        }
        for (uint32_t source = 1; source < from_.tree->size(); ++source) {
            const uint32_t target = map.targets[source];
            if (target == noBone || isUsed_[source] || links_[target].source || !tracks_->hasAny(source)) continue;
            if ((*from_.tree)[source].isPivot || from_.tree->isBelow(from_.humanoid.hips, source) ||
                to_.tree->isBelow(to_.humanoid.hips, target))
                continue;
            uint32_t above = target;
            while (above && !links_[above].source) above = (*to_.tree)[above].parent;
            link(source, target, links_[above].alignment);
            links_[target].isMatchedByName = true;
        }
    }

    [[nodiscard]] bool isAnimated(uint32_t source) const {
        while (source && !tracks_->hasAny(source)) source = (*from_.tree)[source].parent;
        return source != 0;
    }

    /// A clip of one arm gives a clip of one arm, which can be layered as the original could.
    Status chooseChannels(uint32_t bone) {
        Link& driver = links_[bone];
        if (!isAnimated(driver.source)) driver.source = 0;
        if (!driver.source) return {};
        from_.pose.include(driver.source);
        to_.pose.include(bone);
        FWGL_TRY(recorder_.add(bone, quaternion, !tracks_->has(driver.source, quaternion)));
        if (driver.isMatchedByName && tracks_->has(driver.source, position))
            FWGL_TRY(recorder_.add(bone, position, true));
        return takesScale(driver) ? recorder_.add(bone, scale, true) : Status();
    }

    [[nodiscard]] bool takesScale(const Link& driver) const {
        return driver.previous == driver.source && tracks_->has(driver.source, scale);
    }

    Status chooseChannels() {
        for (uint32_t bone = 1; bone < links_.size(); ++bone) FWGL_TRY(chooseChannels(bone));
        for (const auto [bone, anchor] : loose_) {
            to_.pose.include(bone);
            to_.pose.include(anchor);
            FWGL_TRY(recorder_.add(bone, position, true));
        }
        const uint32_t hips = from_.humanoid.hips;
        movesHips_ = tracks_->has(hips, position) || isAnimated((*from_.tree)[hips].parent);
        return movesHips_ ? recorder_.add(to_.humanoid.hips, position) : Status();
    }

    void poseBone(uint32_t bone) {
        const Link& driver = links_[bone];
        const Trs& sourceRest = (*from_.tree)[driver.source].rest;
        const Trs& rest = (*to_.tree)[bone].rest;
        if (takesScale(driver))
            to_.pose.local[bone].scale = rest.scale * from_.pose.local[driver.source].scale / sourceRest.scale;
        if (driver.isMatchedByName) {
            const dvec3 moved = from_.pose.model[driver.source].position -
                                from_.pose.parentOf(driver.source).transform(sourceRest.position);
            to_.pose.setPosition(bone, to_.pose.parentOf(bone).transform(rest.position) + (facing_ * moved * ratio_));
        }
        dquat turn = from_.turnOf(driver.source);
        if (driver.previous != driver.source) turn = slerpOf(from_.turnOf(driver.previous), turn, driver.fraction);
        to_.pose.setRotation(bone, facing_ * turn * glm::conjugate(facing_) * driver.alignment *
                                       to_.reference.model[bone].rotation);
    }

    void joinLooseBones() {
        for (const auto [bone, anchor] : loose_) {
            const dvec3 offset = to_.reference.model[anchor].toLocal(to_.reference.model[bone].position);
            to_.pose.setPosition(bone, to_.pose.model[anchor].transform(offset));
            to_.pose.update();
        }
    }

    /// The hip joints travel in proportion to the length of the legs. Shins, feet and pelvises differ in other
    /// proportions, so near the ground the height is corrected, to put the lower foot where the source has it.
    void placeHips() {
        const dvec3 travelled = from_.humanoid.betweenLegs(from_.pose, 0) - from_.origin;
        dvec3 shift = to_.origin + (facing_ * travelled * ratio_) - to_.humanoid.betweenLegs(to_.pose, 0);
        const bool withToes = from_.hasToes() && to_.hasToes();
        const double wanted = from_.footHeight(withToes) * ratio_;
        const double error = wanted - (to_.footHeight(withToes) + glm::dot(shift, to_.up));
        shift += to_.up * (error * std::clamp(1.5 - (3 * wanted / to_.legLength), 0.0, 1.0));
        const uint32_t hips = to_.humanoid.hips;
        to_.pose.setPosition(hips, to_.pose.model[hips].position + shift);
        if (loose_.empty()) return;
        to_.pose.update();
        joinLooseBones();
    }

    void poseTarget() {
        for (uint32_t bone = 1; bone < links_.size(); ++bone) {
            if (!to_.pose.includes(bone)) continue;
            to_.pose.local[bone] = (*to_.tree)[bone].rest;
            if (links_[bone].source) poseBone(bone);
            to_.pose.update(bone);
        }
        joinLooseBones();
        if (movesHips_) placeHips();
    }

    const BoneTracks* tracks_;
    Body from_;
    Body to_;
    dquat facing_ = Trs().rotation; ///< From the source's model space to the target's.
    double ratio_ = 1;              ///< Of the target's size to the source's.
    Buffer<Link> links_;            ///< By the target's bone.
    Buffer<bool> isUsed_;           ///< By the source's bone.
    Buffer<LooseBone> loose_;
    bool movesHips_ = false;
    KeyRecorder recorder_;
};

bool isSameTransform(const Trs& a, const Trs& b) {
    return isSameVector(a.position, b.position) && isSameRotation(a.rotation, b.rotation) &&
           isSameVector(a.scale, b.scale);
}

} // namespace

Result<bool> haveSameSkeleton(const Character& source, const BoneTree& target, const BoneMap& map,
                              const BoneTracks& tracks) {
    const BoneTree& tree = *source.tree;
    const uint32_t hips = source.humanoid.hips;
    FWGL_LET(from, Pose::atRest(tree));
    FWGL_LET(to, Pose::atRest(target));
    from.include(source.humanoid.head);
    for (const Humanoid::Limbs& limbs : source.humanoid.sides) {
        from.include(limbs.arm[2]);
        from.include(limbs.leg[2]);
    }
    for (uint32_t bone = 1; bone < tree.size(); ++bone) {
        const uint32_t other = map.targets[bone];
        const bool isOfBody = from.includes(bone) && (tracks.hasAny(bone) || !tree.isBelow(hips, bone));
        if (!isOfBody && (other == noBone || !tracks.hasAny(bone))) continue;
        if (other == noBone) return false;
        const bool hasSameParent = tree.isBelow(bone, hips) ? map.targets[tree[bone].parent] == target[other].parent
                                                            : isSameTransform(from.parentOf(bone), to.parentOf(other));
        // A file with no skin may rest in any pose, so what its tracks replace says nothing about its skeleton.
        Trs rest = tree[bone].rest;
        if (!tree.isSkinned() && tracks.has(bone, quaternion)) rest.rotation = target[other].rest.rotation;
        if (!tree.isSkinned() && bone == hips && tracks.has(bone, position))
            rest.position = target[other].rest.position;
        if (!hasSameParent || !isSameTransform(rest, target[other].rest)) return false;
    }
    return true;
}

Result<std::vector<Channel>> retargetHumanoid(const Character& source, const Character& target, const BoneMap& map,
                                              const BoneTracks& tracks) {
    return HumanoidRetargeter(tracks).run(source, target, map);
}

} // namespace fwgl::animation
