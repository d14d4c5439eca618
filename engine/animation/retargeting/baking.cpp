#include "animation/retargeting/baking.hpp"

#include "animation/rig_additions.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {
namespace {

using enum AnimatedProperty;

constexpr double samplesPerSecond = 30;
constexpr double maxSamplesPerKey = 64;

std::span<const float> timesOf(const Curves& curves, const Track& track) {
    return std::span(curves.times).subspan(track.firstTime, track.keyCount);
}

std::span<const vec4> valuesOf(const Curves& curves, const Track& track) {
    return std::span(curves.values).subspan(track.firstValue, track.keyCount * valuesPerKey(track.interpolation));
}

/// Exporters leave rounding errors in tracks that they mean to be constant.
bool isNear(const vec4& a, const vec4& b) { return glm::length(dvec4(a - b)) <= 1e-5 * (1 + glm::length(dvec4(a))); }

/// Appends `time`, after as many evenly spaced samples as make up `count` with it.
bool appendSamples(Buffer<float>& times, float time, double count) {
    const auto steps = static_cast<int>(times.empty() ? 1 : std::clamp(std::ceil(count), 1.0, maxSamplesPerKey));
    const double from = times.empty() ? 0 : times.back();
    for (int i = 1; i < steps; ++i) {
        const auto between = static_cast<float>(from + ((time - from) * i / steps));
        if (between > times.back() && between < time && !times.push(between)) return false;
    }
    return times.push(time);
}

/// Sorts key times, merges those that nearly coincide, and fills the gaps.
Status spreadTimes(Buffer<float>& keys, double duration, SampleTimes& samples) {
    // A heap sort adds far less to the download than std::sort.
    std::ranges::make_heap(keys);
    std::ranges::sort_heap(keys);
    const double rate = samples.interpolation == Interpolation::step ? 0 : samplesPerSecond;
    const double nearest = std::min(duration, 1.0) / 500;
    for (const float time : keys) {
        const double gap = samples.times.empty() ? 0 : time - samples.times.back();
        if (!samples.times.empty() && gap <= (time == keys.back() ? 0 : nearest)) continue;
        if (!appendSamples(samples.times, time, (gap * rate) - 0.3)) return outOfMemory();
    }
    return {};
}

vec4 valueIn(const Trs& transform, AnimatedProperty property) {
    if (property == quaternion) return numbersOf(glm::normalize(transform.rotation));
    return dvec4(property == position ? transform.position : transform.scale, 0);
}

vec4 keyAt(const Channel& channel, size_t key) {
    vec4 value(0);
    std::copy_n(&channel.keys->values[key * widthOf(channel.property)], widthOf(channel.property), &value.x);
    return value;
}

/// Euler angles may turn any distance between two keys, and quaternions take the shortest arc, so they need more keys.
Status sampleAngles(const Curves& curves, const Track& track, Keyframes& keys) {
    constexpr double degreesPerSample = 4;
    const std::span times = timesOf(curves, track);
    const std::span values = valuesOf(curves, track);
    for (size_t i = 0; i < times.size(); ++i) {
        double count = track.interpolation == Interpolation::cubic ? maxSamplesPerKey / 2 : 1;
        if (i > 0 && track.interpolation == Interpolation::linear)
            count = glm::length(dvec3(values[i] - values[i - 1])) / degreesPerSample;
        if (!appendSamples(keys.times, times[i], count)) return outOfMemory();
    }
    if (keys.interpolation == Interpolation::cubic) keys.interpolation = Interpolation::linear;
    for (const float time : keys.times) {
        const auto value = std::bit_cast<vec4>(CurveSampler(curves, time)(track));
        if (!keys.values.append({&value.x, 4})) return outOfMemory();
    }
    return {};
}

} // namespace

Result<BoneTracks> BoneTracks::of(const BoneTree& tree, const BoundClip& clip, const Mixer& mixer) {
    BoneTracks tracks;
    tracks.curves_ = clip.curves;
    tracks.duration_ = clip.duration;
    if (!tracks.numbers_.resize(tree.size())) return outOfMemory();
    for (const auto [track, channel] : clip.bindings) {
        const AnimationTarget& target = mixer.targetOf(channel);
        const uint32_t bone = tree.find(target.node);
        if (bone != noBone && bone != 0 && target.type <= AnimationTarget::Type::scale)
            tracks.numbers_[bone][static_cast<size_t>(target.type)] = track + 1;
    }
    return tracks;
}

Result<BoneTracks> BoneTracks::of(const BoneTree& tree, const Clip& clip) {
    FWGL_LET(curves, curvesOf(clip));
    BoneTracks tracks;
    tracks.curves_ = curves;
    tracks.duration_ = clip.duration;
    if (!tracks.numbers_.resize(tree.size())) return outOfMemory();
    for (uint32_t i = 0; i < curves->tracks.size(); ++i) {
        const Channel& channel = clip.channels[curves->tracks[i].channel];
        if (channel.part != 0 && channel.property <= scale)
            tracks.numbers_[channel.part][static_cast<size_t>(channel.property)] = i + 1;
    }
    return tracks;
}

const Track* BoneTracks::find(uint32_t bone, AnimatedProperty property) const {
    const uint32_t number = numbers_[bone][static_cast<size_t>(property)];
    return number ? &curves_->tracks[number - 1] : nullptr;
}

bool BoneTracks::varies(uint32_t bone, AnimatedProperty property) const {
    const Track* track = find(bone, property);
    if (!track) return false;
    const std::span values = valuesOf(*curves_, *track);
    const bool isCubic = track->interpolation == Interpolation::cubic;
    for (size_t i = 0; i < values.size(); ++i) {
        if (!isNear(isCubic && i % 3 != 1 ? vec4(0) : values[isCubic ? 1 : 0], values[i])) return true;
    }
    return false;
}

Result<SampleTimes> BoneTracks::timesFor(const Pose& pose) const {
    SampleTimes samples{.interpolation = Interpolation::step};
    Buffer<float> keys;
    if (!keys.push(0) || !keys.push(static_cast<float>(duration_))) return outOfMemory();
    uint32_t lastTimes = UINT32_MAX;
    for (uint32_t bone = 1; bone < numbers_.size(); ++bone) {
        for (const AnimatedProperty property : {position, quaternion, scale}) {
            if (!pose.includes(bone) || !varies(bone, property)) continue;
            const Track& track = *find(bone, property);
            if (track.interpolation != Interpolation::step) samples.interpolation = Interpolation::linear;
            if (std::exchange(lastTimes, track.firstTime) != track.firstTime && !keys.append(timesOf(*curves_, track)))
                return outOfMemory();
        }
    }
    for (float& time : keys) time = std::clamp(time, 0.0F, static_cast<float>(duration_));
    FWGL_TRY(spreadTimes(keys, duration_, samples));
    return samples;
}

void BoneTracks::sample(float time, Pose& pose) const {
    CurveSampler sampler(*curves_, time);
    const auto valueOf = [&](const Track& track) { return dvec4(std::bit_cast<vec4>(sampler(track))); };
    for (uint32_t bone = 1; bone < numbers_.size(); ++bone) {
        if (!pose.includes(bone)) continue;
        Trs& local = pose.local[bone];
        if (const Track* track = find(bone, position)) local.position = valueOf(*track);
        if (const Track* track = find(bone, quaternion))
            local.rotation = glm::normalize(quaternionFrom(valueOf(*track)));
        if (const Track* track = find(bone, scale)) local.scale = valueOf(*track);
        pose.update(bone);
    }
}

Status KeyRecorder::add(uint32_t bone, AnimatedProperty property, bool isOptional) {
    if (!hasRoomFor(growthOf(channels_)) || !isOptional_.push(isOptional)) return outOfMemory();
    channels_.push_back({bone, property, std::make_shared<Keyframes>()});
    return {};
}

Status KeyRecorder::record(const BoneTree& tree, const Pose& pose) {
    for (const Channel& channel : channels_) {
        vec4 value = valueIn(pose.local[channel.part], channel.property);
        // Under a zero scale, there is no local transform that would do.
        if (!isUsable(dvec3(value)) || !isUsable(value.w)) value = valueIn(tree[channel.part].rest, channel.property);
        Buffer<float>& values = channel.keys->values;
        if (channel.property == quaternion && !values.empty() &&
            glm::dot(value, keyAt(channel, (values.size() / 4) - 1)) < 0)
            value = -value;
        if (!values.append({&value.x, widthOf(channel.property)})) return outOfMemory();
    }
    return {};
}

Result<std::vector<Channel>> KeyRecorder::finish(const BoneTree& tree, const SampleTimes& samples) {
    const std::span<const float> times = samples.times;
    for (size_t i = 0; i < channels_.size(); ++i) {
        Channel& channel = channels_[i];
        const vec4 first = keyAt(channel, 0);
        bool isConstant = true;
        for (size_t key = 1; key < times.size() && isConstant; ++key) isConstant = isNear(first, keyAt(channel, key));
        const vec4 rest = valueIn(tree[channel.part].rest, channel.property);
        if (isConstant && isOptional_[i] &&
            (isNear(rest, first) || (channel.property == quaternion && isNear(-rest, first)))) {
            channel.keys.reset();
            continue;
        }
        // The last key of a constant keeps the clip's duration, which glTF has no other place for.
        const std::array ends = {times.front(), times.back()};
        const std::span<const float> kept = isConstant && times.size() > 2 ? std::span<const float>(ends) : times;
        const auto keys = std::make_shared<Keyframes>(samples.interpolation);
        if (!keys->times.append(kept) ||
            !keys->values.append(std::span(channel.keys->values).first(kept.size() * widthOf(channel.property))))
            return outOfMemory();
        channel.keys = keys;
    }
    std::erase_if(channels_, [](const Channel& channel) { return !channel.keys; });
    return std::move(channels_);
}

Result<Channel> channelFromTrack(AnimationContext& context, const Curves& curves, const Track& track,
                                 const AnimationTarget& target) {
    using Type = AnimationTarget::Type;
    if (!ensureReserve()) return outOfMemory();
    Channel channel{0, named, std::make_shared<Keyframes>(track.interpolation)};
    size_t width = 1;
    if (target.type <= Type::scale) {
        channel.property = static_cast<AnimatedProperty>(target.type);
        width = widthOf(channel.property);
    } else if (target.type == Type::morph) {
        channel.name = concat({morphPrefix, context.deformers.find(target.node.slot)->morphName(target.index)});
    } else {
        const Property& property = allProperties()[target.index];
        // Files name a property by its attribute.
        const std::string path = propertyPathOf(target);
        channel.name = concat({std::string_view(path).substr(0, path.rfind('.') + 1), property.attribute});
        width = static_cast<size_t>(property.width());
    }
    if (track.trackType == TrackType::eulerDegrees) {
        FWGL_TRY(sampleAngles(curves, track, *channel.keys));
        return channel;
    }
    if (!channel.keys->times.append(timesOf(curves, track))) return outOfMemory();
    for (const vec4& value : valuesOf(curves, track)) {
        if (!channel.keys->values.append({&value.x, width})) return outOfMemory();
    }
    return channel;
}

} // namespace fwgl::animation
