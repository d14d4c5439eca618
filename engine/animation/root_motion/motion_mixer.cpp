#include "animation/root_motion/motion_mixer.hpp"

#include "animation/root_motion/pinned_root.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

/// A long update is cut into slices while weights are changing, so that it ends where short ones would.
constexpr double slicesPerSecond = 60;
constexpr double maxSlices = 64;

double secondsLeftOf(const Fade& fade) {
    if (fade.rate == 0) return 0;
    return (fade.rate > 0 ? 1 - fade.weight : -fade.weight) / fade.rate;
}

Status moveNode(World& world, Slot node, const Motion& motion) {
    const AuthoredTransform authored = world.graph.authored[node];
    const dquat rotation = quaternionOf(world.graph, node);
    if (motion.offset != dvec3(0)) {
        const dvec3 position = authored.position + (rotation * (authored.scale * motion.offset));
        FWGL_TRY(setPosition(world, node, glm::clamp(position, -largestNumber, largestNumber)));
    }
    if (motion.turn == dvec3(0)) return {};
    // A mirrored node turns the other way.
    const dvec3 signs = glm::sign(authored.scale);
    const Motion mirrored{motion.turn * signs * (signs.x * signs.y * signs.z)};
    return setQuaternion(world, node, rotation * mirrored.rotation());
}

} // namespace

void MotionMixer::add(const Moving& moving, BoneMask& mask) {
    if (Status added = tryAdd(moving, mask); !added) status_ = std::move(added);
}

Status MotionMixer::tryAdd(const Moving& moving, BoneMask& mask) {
    Entry entry{moving};
    if (moving.mode.root == RootMode::motion) {
        FWGL_LET(pinned, pinnedClipOf(*context_, *mixer_, node_, *moving.clip, RootMode::motion));
        entry.path = &pinned->path;
        rootChannel_ = pinned->rootChannel;
    } else {
        const Buffer<BoundClip::Binding>& bindings = moving.clip->bindings;
        if (std::ranges::find(bindings, rootChannel_, &BoundClip::Binding::channel) == bindings.end()) return {};
    }
    FWGL_LET(isIncluded, mask.includesChannel(context_->world->graph, *mixer_, rootChannel_));
    return !isIncluded || entries_.push(entry) ? Status() : outOfMemory();
}

void MotionMixer::advance(double from, double to) {
    Motion blended;
    Motion added;
    double sum = 0;
    for (const Entry& entry : entries_) {
        Fade fade = entry.fade;
        fade.advance((from + to) / 2);
        const double weight = entry.weight * fade.weight;
        if (!entry.mode.isAdditive) sum += weight;
        if (!entry.path || weight == 0) continue;
        const Motion motion = entry.path->between(entry.time + (from * entry.speed), entry.time + (to * entry.speed),
                                                  entry.clip->duration, entry.loops);
        (entry.mode.isAdditive ? added : blended).blend(motion, weight);
    }
    added.blend(blended, 1 / std::max(sum, 1.0));
    ofLayer_ = ofLayer_.then(added);
    coveredSeconds_ += std::min(sum, 1.0) * (to - from);
}

void MotionMixer::advance(double seconds) {
    double fading = 0;
    for (const Entry& entry : entries_) fading = std::max(fading, std::min(secondsLeftOf(entry.fade), seconds));
    const auto slices = static_cast<int>(std::min(std::ceil(fading * slicesPerSecond), maxSlices));
    for (int i = 0; i < slices; ++i) advance(fading * i / slices, fading * (i + 1) / slices);
    if (fading < seconds) advance(fading, seconds);
    layerSeconds_ += seconds;
    entries_.clear();
}

void MotionMixer::blendLayer(double weight) {
    const double covered = layerSeconds_ > 0 ? coveredSeconds_ / layerSeconds_ : 0;
    Motion blended;
    blended.blend(total_, 1 - (covered * weight));
    blended.blend(std::exchange(ofLayer_, {}), weight);
    total_ = blended;
    layerSeconds_ = coveredSeconds_ = 0;
}

Status MotionMixer::apply() {
    const Motion motion = std::exchange(total_, {});
    FWGL_TRY(std::exchange(status_, {}));
    return moveNode(*context_->world, node_, motion);
}

} // namespace fwgl::animation
