#include "animation/retargeting/pivots.hpp"

namespace fwgl::animation {
namespace {

using enum AnimatedProperty;

bool haveSamePivots(const BoneTree& source, const BoneTree& target, const BoneMap& map, BonePair pair) {
    for (;;) {
        pair = {source[pair.source].parent, target[pair.target].parent};
        if (!source[pair.source].isPivot && !target[pair.target].isPivot) return true;
        if (map.targets[pair.source] != pair.target) return false;
    }
}

/// The animated bones whose pivots differ.
Result<Buffer<BonePair>> findPairs(const BoneTree& source, const BoneTree& target, const BoneMap& map,
                                   const BoneTracks& tracks, std::span<bool> isConverted) {
    Buffer<BonePair> pairs;
    for (uint32_t bone = 1; bone < source.size(); ++bone) {
        const BonePair pair{bone, map.targets[bone]};
        if (source[bone].isPivot || pair.target == noBone || pair.target == 0) continue;
        if (haveSamePivots(source, target, map, pair)) continue;
        bool isAnimated = false;
        for (uint32_t at = bone; at == bone || source[at].isPivot; at = source[at].parent) {
            isConverted[at] = true;
            isAnimated |= tracks.hasAny(at);
        }
        if (isAnimated && !pairs.push(pair)) return outOfMemory();
    }
    return pairs;
}

} // namespace

Result<PivotedTracks> convertPivotedTracks(const BoneTree& source, const BoneTree& target, const BoneMap& map,
                                           const BoneTracks& tracks) {
    PivotedTracks converted;
    if (!converted.isConverted.resize(source.size())) return outOfMemory();
    FWGL_LET(pairs, findPairs(source, target, map, tracks, converted.isConverted));
    if (pairs.empty()) return converted;
    FWGL_LET(from, Pose::atRest(source));
    // Its model transforms stay at rest, so each bone is worked out apart from the others.
    FWGL_LET(to, Pose::atRest(target));
    KeyRecorder recorder;
    for (const BonePair& pair : pairs) {
        from.include(pair.source);
        for (const AnimatedProperty property : {position, quaternion, scale})
            FWGL_TRY(recorder.add(pair.target, property, !tracks.has(pair.source, property)));
    }
    FWGL_LET(samples, tracks.timesFor(from));
    for (const float time : samples.times) {
        tracks.sample(time, from);
        for (const auto [bone, other] : pairs) {
            const Trs& parent = from.model[source.parentBoneOf(bone)];
            const Trs& moved = from.model[bone];
            const Trs wanted = to.model[target.parentBoneOf(other)].compose(
                {parent.toLocal(moved.position), parent.toLocal(moved.rotation, dvec3(1)), moved.scale / parent.scale});
            to.local[other].scale = wanted.scale / to.parentOf(other).scale;
            to.setPosition(other, wanted.position);
            to.setRotation(other, wanted.rotation);
        }
        FWGL_TRY(recorder.record(target, to));
    }
    FWGL_LET(channels, recorder.finish(target, samples));
    converted.channels = std::move(channels);
    return converted;
}

} // namespace fwgl::animation
