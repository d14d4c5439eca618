// A clip's keyframes, laid out for fast sampling. They are independent of their targets, so clones share them.
#pragma once

#include "animation/blending/blend.hpp"
#include "animation/rig.hpp"
#include "core/error.hpp"

namespace fwgl::animation {

/// Both rotation types sample to a quaternion. Euler angles interpolate as numbers, so 0 to 360 is a full turn.
enum class TrackType : uint8_t { numeric, quaternion, eulerDegrees };

struct Track {
    Interpolation interpolation = Interpolation::linear;
    TrackType trackType = TrackType::numeric;
    /// For a model's clip: the index of the source Channel and, for morph weights, of the morph target.
    uint32_t channel = 0;
    uint32_t morph = 0;

    uint32_t firstTime = 0;
    uint32_t keyCount = 0;
    uint32_t firstValue = 0;
};

struct Curves {
    Buffer<float> times;
    Buffer<vec4> values;
    Buffer<Track> tracks;

    /// The times must ascend. A cubic key is three values: in-tangent, value, out-tangent.
    Status add(Track track, std::span<const float> keyTimes, std::span<const vec4> keyValues);
};

/// Skips invalid channels, which a damaged archive may hold.
Result<std::shared_ptr<const Curves>> curvesOf(const Clip& clip);

/// Samples tracks at one time. Consecutive tracks usually share key times, which are then searched only once.
class CurveSampler {
public:
    CurveSampler(const Curves& curves, float time) : curves_(&curves), time_(time) {}

    Float4 operator()(const Track& track) {
        if (track.firstTime != firstTime_) locate(track);
        if (track.interpolation == Interpolation::cubic || track.trackType == TrackType::eulerDegrees)
            return sampleAny(track);
        const vec4* key = curves_->values.data() + track.firstValue + key_;
        const Float4 from = simd::load(key);
        if (fraction_ == 0 || track.interpolation == Interpolation::step) return from;
        const Float4 to = simd::load(key + 1);
        return track.trackType == TrackType::quaternion ? slerp(from, to, fraction_) : lerp(from, to, fraction_);
    }

private:
    void locate(const Track& track);
    [[nodiscard]] Float4 sampleAny(const Track& track) const;

    const Curves* curves_;
    float time_;
    uint32_t firstTime_ = UINT32_MAX;
    uint32_t key_ = 0;
    float fraction_ = 0; ///< From `key_` to the next key. 0 outside the keys' range.
    float interval_ = 0;
};

} // namespace fwgl::animation
