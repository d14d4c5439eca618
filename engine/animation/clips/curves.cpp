#include "animation/clips/curves.hpp"

#include "scene/transform/rotation.hpp"

namespace fwgl::animation {
namespace {

Status addChannel(const Channel& channel, uint32_t number, Curves& curves) {
    const Keyframes& keys = *channel.keys;
    Buffer<vec4> values;
    if (!values.resize(keys.times.size() * valuesPerKey(keys.interpolation))) return outOfMemory();
    const size_t stride = keys.values.size() / values.size();
    const bool isMorph = channel.property == AnimatedProperty::morphWeights;
    const TrackType trackType =
        channel.property == AnimatedProperty::quaternion ? TrackType::quaternion : TrackType::numeric;
    for (uint32_t morph = 0; morph < (isMorph ? stride : 1); ++morph) {
        for (size_t i = 0; i < values.size(); ++i)
            std::copy_n(&keys.values[(i * stride) + morph], isMorph ? 1 : std::min<size_t>(stride, 4), &values[i].x);
        FWGL_TRY(curves.add({keys.interpolation, trackType, number, morph}, keys.times, values));
    }
    return {};
}

} // namespace

Status Curves::add(Track track, std::span<const float> keyTimes, std::span<const vec4> keyValues) {
    const bool repeats =
        !tracks.empty() && std::ranges::equal(std::span(times).subspan(tracks.back().firstTime), keyTimes);
    track.firstTime = repeats ? tracks.back().firstTime : static_cast<uint32_t>(times.size());
    track.keyCount = static_cast<uint32_t>(keyTimes.size());
    track.firstValue = static_cast<uint32_t>(values.size());
    if ((!repeats && !times.append(keyTimes)) || !values.append(keyValues) || !tracks.push(track)) return outOfMemory();
    if (track.trackType != TrackType::quaternion || track.interpolation == Interpolation::cubic) return {};
    for (vec4& value : std::span(values).subspan(track.firstValue)) simd::store(&value, normalized(simd::load(&value)));
    return {};
}

Result<std::shared_ptr<const Curves>> curvesOf(const Clip& clip) {
    if (clip.curves) return clip.curves;
    const auto curves = std::make_shared<Curves>();
    for (uint32_t i = 0; i < clip.channels.size(); ++i) {
        if (clip.channels[i].isValid()) FWGL_TRY(addChannel(clip.channels[i], i, *curves));
    }
    return clip.curves = curves;
}

void CurveSampler::locate(const Track& track) {
    firstTime_ = track.firstTime;
    const float* times = curves_->times.data() + track.firstTime;
    key_ = 0;
    for (uint32_t count = track.keyCount; count > 1; count -= count / 2)
        key_ += times[key_ + (count / 2)] <= time_ ? count / 2 : 0;
    const bool isBetween = key_ + 1 < track.keyCount && time_ > times[key_];
    interval_ = isBetween ? times[key_ + 1] - times[key_] : 0;
    fraction_ = isBetween ? (time_ - times[key_]) / interval_ : 0;
}

Float4 CurveSampler::sampleAny(const Track& track) const {
    const bool isCubic = track.interpolation == Interpolation::cubic;
    const vec4* key = curves_->values.data() + track.firstValue + (isCubic ? (key_ * 3) + 1 : key_);
    Float4 value = simd::load(key);
    if (fraction_ > 0 && isCubic) {
        const float t = fraction_;
        const Float4 tangents = ((simd::load(key + 1) * (1 - t)) - (simd::load(key + 2) * t)) * (t * (1 - t));
        value = lerp(value, simd::load(key + 3), t * t * (3 - (2 * t))) + (tangents * interval_);
    } else if (fraction_ > 0 && track.interpolation == Interpolation::linear) {
        value = lerp(value, simd::load(key + 1), fraction_);
    }
    // A steep tangent over a long interval can overflow a float.
    const Float4 largest = simd::splat(static_cast<float>(largestNumber / 2));
    value = simd::max(simd::min(value, largest), -largest);
    if (track.trackType != TrackType::eulerDegrees)
        return track.trackType == TrackType::numeric ? value : normalized(value);
    return std::bit_cast<Float4>(vec4(numbersOf(quaternionFromAngles({value[0], value[1], value[2]}))));
}

} // namespace fwgl::animation
