#include "animation/retargeting/retarget.hpp"

#include "animation/retargeting/pivots.hpp"
#include "animation/root_motion/pinned_root.hpp"
#include "core/memory.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

/// The results that a clip keeps, so that a crowd, or a game that switches between clips, bakes each only once.
constexpr size_t maxCachedResults = 4;

/// The equivalent of `target` on `node`, which may be 0. A named morph target is searched for in every mesh under
/// `top`.
Result<PropertyBinding> retargetProperty(AnimationContext& context, const AnimationTarget& target, Slot node,
                                         Slot top) {
    if (target.type == AnimationTarget::Type::morph) {
        const std::string name = context.deformers.find(target.node.slot)->morphName(target.index);
        Result<PropertyBinding> found = node ? findMorph(context, node, name) : PropertyBinding();
        const bool isFound = found && !found->targets.empty();
        return isFound || name == concat({target.index}) ? std::move(found) : findMorph(context, top, name);
    }
    if (!node) return PropertyBinding();
    if (target.type < AnimationTarget::Type::morph)
        return findPropertyBinding(context, node,
                                   wordAt("position quaternion scale", static_cast<size_t>(target.type)));
    return findPropertyBinding(context, node, propertyPathOf(target));
}

Status addChannel(AnimationContext& context, const Curves& curves, uint32_t track, const AnimationTarget& target,
                  uint32_t part, Clip& clip) {
    FWGL_LET(channel, channelFromTrack(context, curves, curves.tracks[track], target));
    if (!hasRoomFor(growthOf(clip.channels))) return outOfMemory();
    channel.part = part;
    clip.channels.push_back(std::move(channel));
    return {};
}

/// Gives each target at most one track, even where several of the source's map to it.
class TrackCopier {
public:
    TrackCopier(AnimationContext& context, const BoneTree& tree, Clip& clip)
        : context_(&context), tree_(&tree), clip_(&clip) {}

    Status copy(const Curves& curves, uint32_t track, std::span<const AnimationTarget> targets) {
        for (const AnimationTarget& target : targets) {
            const size_t known = driven_.channelCount();
            FWGL_LET(channel, driven_.channelOf(target));
            if (channel == known)
                FWGL_TRY(addChannel(*context_, curves, track, target, tree_->find(target.node), *clip_));
        }
        return {};
    }

private:
    AnimationContext* context_;
    const BoneTree* tree_;
    Clip* clip_;
    Mixer driven_;
};

Result<Clip> withoutTracks(const BoundClip& clip) {
    Clip record{clip.name, static_cast<float>(clip.duration)};
    for (const EventMarker& marker : clip.markers) {
        if (!hasRoomFor(growthOf(record.events) + marker.name.size())) return outOfMemory();
        record.events.push_back({marker.time, marker.name});
    }
    return record;
}

Status pinInPlace(const BoneTree& tree, Clip& clip) {
    FWGL_LET(tracks, BoneTracks::of(tree, clip));
    FWGL_LET(pinned, pinRoot(tree, tracks, RootMode::inPlace));
    clip.curves.reset();
    // Without a turn, only positions that have tracks are changed.
    for (const Channel& changed : pinned.channels) {
        for (Channel& channel : clip.channels) {
            if (channel.part == changed.part && channel.property == changed.property) channel.keys = changed.keys;
        }
    }
    return {};
}

bool appendTree(const BoneTree& tree, Buffer<char>& key) {
    const auto append = [&](const auto& value) { return key.append(asText(std::as_bytes(std::span(&value, 1)))); };
    const Graph& graph = tree.world().graph;
    bool fits = append(tree.size());
    for (uint32_t i = 0; i < tree.size() && fits; ++i) {
        const Bone& bone = tree[i];
        const Shape& shape = graph.shapes[bone.node];
        const std::array numbers = {bone.parent,
                                    static_cast<uint32_t>(graph.nodes[bone.node].kind),
                                    shape.mesh,
                                    std::min(shape.material, 1U),
                                    std::min(shape.texture, 1U),
                                    bone.isJoint ? 1U : 0U};
        // The top's own name is matched only by `bones`, and characters of a crowd differ in it.
        fits = append(numbers) && append(bone.rest) && (!bone.inverseBind || append(*bone.inverseBind)) &&
               (i == 0 || key.append(tree.nameOf(i))) && key.push('\0');
    }
    return fits;
}

} // namespace

Status Retargeter::prepare(Slot source, Slot target, const Options& options) {
    FWGL_LET(from, BoneTree::of(*context_, source));
    FWGL_LET(to, BoneTree::of(*context_, target));
    source_ = std::move(from);
    target_ = std::move(to);
    isInPlace_ = options.isInPlace;
    FWGL_LET(map, BoneMap::match(source_, target_, options.bones));
    map_ = std::move(map);
    FWGL_TRY(findHumanoids());
    return makeKey(options);
}

Status Retargeter::findHumanoids() {
    FWGL_LET(sourceLabels, labelBones(source_));
    FWGL_LET(targetLabels, labelBones(target_));
    map_.shareLabels(sourceLabels, targetLabels);
    FWGL_LET(sourceRest, Pose::atRest(source_));
    FWGL_LET(targetRest, Pose::atRest(target_));
    from_ = {&source_, Humanoid::find(source_, sourceLabels, sourceRest)};
    to_ = {&target_, Humanoid::find(target_, targetLabels, targetRest)};
    return {};
}

Status Retargeter::makeKey(const Options& options) {
    const auto key = std::make_shared<Buffer<char>>();
    if (!appendTree(source_, *key) || !appendTree(target_, *key) || !key->append(asText(map_.targets.bytes())) ||
        !key->append(options.bones) || !key->push(options.isInPlace ? '1' : '0'))
        return outOfMemory();
    key_ = key;
    return {};
}

Status Retargeter::copyTracks(const BoundClip& clip, std::span<const bool> isBaked, RetargetedClip& made) {
    const World& world = *context_->world;
    TrackCopier copier(*context_, target_, made.clip);
    NameList missing;
    Slot lastMissing = 0;
    for (const auto [track, channel] : clip.bindings) {
        const AnimationTarget target = mixer_->targetOf(channel);
        const uint32_t bone = source_.find(target.node);
        const bool isOfBone = bone != 0 && bone != noBone && target.type <= AnimationTarget::Type::scale;
        if (!world.graph.holds(target.node) || (isOfBone && isBaked[bone])) continue;
        const uint32_t other = bone == noBone ? noBone : map_.targets[bone];
        Result<PropertyBinding> binding =
            retargetProperty(*context_, target, other == noBone ? 0 : target_[other].node, target_[0].node);
        if (!binding && binding.error().code == ErrorCode::outOfMemory) return binding.status();
        if (binding && !binding->targets.empty()) FWGL_TRY(copier.copy(*clip.curves, track, binding->targets));
        else if (std::exchange(lastMissing, target.node.slot) != target.node.slot)
            missing.add(nameOf(world, target.node.slot));
    }
    if (lastMissing) made.unmatched = missing.text().empty() ? "a node with no name" : missing.text();
    return {};
}

Status Retargeter::bake(const BoundClip& clip, RetargetedClip& made) {
    FWGL_LET(record, withoutTracks(clip));
    made.clip = std::move(record);
    FWGL_LET(tracks, BoneTracks::of(source_, clip, *mixer_));
    FWGL_LET(isCopied, from_.humanoid && to_.humanoid ? haveSameSkeleton(from_, target_, map_, tracks) : true);
    if (isCopied) {
        FWGL_LET(converted, convertPivotedTracks(source_, target_, map_, tracks));
        made.clip.channels = std::move(converted.channels);
        FWGL_TRY(copyTracks(clip, converted.isConverted, made));
    } else {
        FWGL_LET(channels, retargetHumanoid(from_, to_, map_, tracks));
        made.clip.channels = std::move(channels);
        Buffer<bool> all;
        if (!all.resize(source_.size())) return outOfMemory();
        std::ranges::fill(all, true);
        FWGL_TRY(copyTracks(clip, all, made));
    }
    if (made.clip.channels.empty()) {
        const std::string needs = made.unmatched.empty() ? listBones(source_) : made.unmatched;
        return fail(ErrorCode::unknownName,
                    {"The clip ", quoted(clip.name), " is another node's, and none of its tracks matches a bone or ",
                     "property of this one. It needs ", needs, ". This node has ", listBones(target_),
                     ". The option \"bones\" of addClips can pair them."});
    }
    if (isInPlace_) FWGL_TRY(pinInPlace(target_, made.clip));
    // Made now, they are shared by every copy of the clip.
    return curvesOf(made.clip).status();
}

Result<std::shared_ptr<const RetargetedClip>> Retargeter::retarget(const BoundClip& clip, Warnings& warnings) {
    std::vector<std::shared_ptr<const RetargetedClip>>& cache = clip.retargeted;
    auto found = std::ranges::find_if(cache, [&](const auto& each) { return std::ranges::equal(*each->key, *key_); });
    if (found == cache.end()) {
        if (!ensureReserve()) return outOfMemory();
        const auto made = std::make_shared<RetargetedClip>();
        made->key = key_;
        FWGL_TRY(bake(clip, *made));
        if (cache.size() == maxCachedResults) cache.pop_back();
        found = cache.insert(cache.begin(), made);
    }
    if (!(*found)->unmatched.empty()) {
        warnings.add(ErrorCode::unknownName,
                     {"The clip ", quoted(clip.name), " plays without those of its tracks that match no bone or ",
                      "property of this node. It needs ", (*found)->unmatched, "."});
    }
    return *found;
}

Result<Clip> recordOf(AnimationContext& context, const Mixer& mixer, const BoundClip& clip, Buffer<Handle>& parts) {
    FWGL_LET(record, withoutTracks(clip));
    for (const auto [track, channel] : clip.bindings) {
        const AnimationTarget& target = mixer.targetOf(channel);
        if (!context.world->graph.holds(target.node)) continue;
        FWGL_TRY(addChannel(context, *clip.curves, track, target, static_cast<uint32_t>(parts.size()), record));
        if (!parts.push(target.node)) return outOfMemory();
    }
    return std::move(record);
}

} // namespace fwgl::animation
