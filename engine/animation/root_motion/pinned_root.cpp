#include "animation/root_motion/pinned_root.hpp"

#include "animation/retargeting/humanoid.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {
namespace {

using enum AnimatedProperty;

/// In degrees. A clip that ends nearer than this to its first heading only sways, and that is left to its hips. If the
/// node swayed with them, each cross-fade would leave it heading a little differently.
constexpr double leastTurn = 3;

/// A humanoid's hips, or a root bone above them that travels.
uint32_t rootAbove(const BoneTree& tree, const BoneTracks& tracks, uint32_t hips) {
    uint32_t root = hips;
    for (uint32_t bone = hips, real = hips; bone; bone = tree[bone].parent) {
        if (!tree[bone].isPivot) real = bone;
        if (tracks.varies(bone, position)) root = real;
    }
    return root;
}

/// Of the bones that move, or else of those that turn, the one with the most descendants.
uint32_t largestMover(const BoneTree& tree, const BoneTracks& tracks) {
    uint32_t root = 0;
    for (const AnimatedProperty property : {position, quaternion}) {
        for (uint32_t bone = 1; bone < tree.size(); ++bone) {
            if ((!root || tree[bone].end - bone > tree[root].end - root) && tracks.varies(bone, property)) root = bone;
        }
        if (root) break;
    }
    while (tree[root].isPivot && tree.isBelow(root + 1, root)) ++root;
    return root;
}

/// The root, and the bones beside it that travel by themselves, as the feet of a rig for IK do.
Result<Buffer<uint32_t>> findTravellers(const BoneTree& tree, const BoneTracks& tracks, uint32_t root) {
    Buffer<uint32_t> bones;
    for (uint32_t bone = 1; bone < tree.size();) {
        const bool travels = bone == root || tracks.varies(bone, position);
        if (travels && !bones.push(bone)) return outOfMemory();
        bone = travels ? tree[bone].end : bone + 1;
    }
    return bones;
}

/// The twist of a rotation about `up`, in degrees, taken within half a turn of `previous`.
double headingOf(const dquat& rotation, const dvec3& up, double previous) {
    const dvec2 twist(rotation.w, glm::dot(dvec3(numbersOf(rotation)), up));
    // Upside down, as in a somersault, it has no heading.
    if (glm::length(twist) < 0.5) return previous;
    const double angle = 2 * std::atan2(twist.y, twist.x) / radiansPerDegree;
    return angle - (360 * std::nearbyint((angle - previous) / 360));
}

/// The keys of the path, whose start it sets.
Result<Buffer<vec4>> tracePath(const BoneTracks& tracks, std::span<const float> times, Pose& pose, PinnedRoot& pinned) {
    const Trs& root = pose.model[pinned.root];
    const dvec3 up = pinned.path.up;
    const auto onGround = [&] { return root.position - (up * glm::dot(up, root.position)); };
    tracks.sample(0, pose);
    pinned.path.start = onGround();
    const dquat fromStart = glm::conjugate(root.rotation);
    Buffer<vec4> keys;
    double heading = 0;
    for (const float time : times) {
        tracks.sample(time, pose);
        heading = headingOf(root.rotation * fromStart, up, heading);
        const dvec3 offset = onGround() - pinned.path.start;
        if (!keys.push(dvec4(isUsable(offset) ? offset : dvec3(0), heading))) return outOfMemory();
    }
    return keys;
}

Result<std::vector<Channel>> subtractPath(const BoneTree& tree, const BoneTracks& tracks, const SampleTimes& samples,
                                          std::span<const uint32_t> bones, const RootPath& path, Pose& pose) {
    const bool turns = path.curves.values[samples.times.size() - 1].w != 0;
    KeyRecorder recorder;
    for (const uint32_t bone : bones) {
        FWGL_TRY(recorder.add(bone, position, !tracks.has(bone, position)));
        if (turns) FWGL_TRY(recorder.add(bone, quaternion));
    }
    for (size_t i = 0; i < samples.times.size(); ++i) {
        for (const uint32_t bone : bones) pose.local[bone] = tree[bone].rest;
        tracks.sample(samples.times[i], pose);
        const Motion back = path.motionOf(path.curves.values[i]).inverse();
        for (const uint32_t bone : bones) {
            pose.setPosition(bone, back.then({dvec3(0), pose.model[bone].position}).offset);
            pose.setRotation(bone, back.rotation() * pose.model[bone].rotation);
        }
        FWGL_TRY(recorder.record(tree, pose));
    }
    return recorder.finish(tree, samples);
}

Status bindPinned(Mixer& mixer, const BoneTree& tree, const BoundClip& clip, std::vector<Channel> channels,
                  PinnedClip& made) {
    const Clip record{.channels = std::move(channels)};
    FWGL_LET(curves, curvesOf(record));
    made.replaced.curves = curves;
    made.unchanged.curves = clip.curves;
    Buffer<bool> isReplaced;
    for (uint32_t track = 0; track < curves->tracks.size(); ++track) {
        const Channel& changed = record.channels[curves->tracks[track].channel];
        const Handle node = tree.world().graph.handleOf(tree[changed.part].node);
        FWGL_LET(channel, mixer.channelOf({node, 0, static_cast<AnimationTarget::Type>(changed.property)}));
        if (!made.replaced.bindings.push({track, channel}) || !isReplaced.resize(mixer.channelCount()))
            return outOfMemory();
        isReplaced[channel] = true;
    }
    for (const BoundClip::Binding& binding : clip.bindings) {
        if ((isReplaced.empty() || !isReplaced[binding.channel]) && !made.unchanged.bindings.push(binding))
            return outOfMemory();
    }
    return {};
}

} // namespace

Result<PinnedRoot> pinRoot(const BoneTree& tree, const BoneTracks& tracks, RootMode mode) {
    FWGL_LET(labels, labelBones(tree));
    FWGL_LET(pose, Pose::atRest(tree));
    const Humanoid humanoid = Humanoid::find(tree, labels, pose);
    PinnedRoot pinned{humanoid ? rootAbove(tree, tracks, humanoid.hips) : largestMover(tree, tracks)};
    if (!pinned.root) return pinned;
    if (humanoid) pinned.path.up = humanoid.upIn(pose);

    FWGL_LET(bones, findTravellers(tree, tracks, pinned.root));
    for (const uint32_t bone : bones) pose.include(bone);
    pose.include(pinned.root);
    FWGL_LET(samples, tracks.timesFor(pose));
    FWGL_LET(keys, tracePath(tracks, samples.times, pose, pinned));
    if (mode == RootMode::inPlace || std::abs(keys.back().w) < leastTurn) {
        for (vec4& key : keys) key.w = 0;
    }
    FWGL_TRY(pinned.path.curves.add({samples.interpolation}, samples.times, keys));
    FWGL_LET(channels, subtractPath(tree, tracks, samples, bones, pinned.path, pose));
    pinned.channels = std::move(channels);
    return pinned;
}

Result<const PinnedClip*> pinnedClipOf(AnimationContext& context, Mixer& mixer, Slot owner, const BoundClip& clip,
                                       RootMode mode) {
    std::shared_ptr<const PinnedClip>& kept = clip.pinned[mode == RootMode::inPlace ? 0 : 1];
    if (kept) return kept.get();
    FWGL_LET(tree, BoneTree::of(context, owner));
    FWGL_LET(tracks, BoneTracks::of(tree, clip, mixer));
    FWGL_LET(pinned, pinRoot(tree, tracks, mode));
    if (!ensureReserve()) return outOfMemory();
    const auto made = std::make_shared<PinnedClip>();
    FWGL_TRY(bindPinned(mixer, tree, clip, std::move(pinned.channels), *made));
    FWGL_LET(channel, mixer.channelOf({context.world->graph.handleOf(tree[pinned.root].node)}));
    made->rootChannel = channel;
    made->path = std::move(pinned.path);
    kept = made;
    return kept.get();
}

} // namespace fwgl::animation
