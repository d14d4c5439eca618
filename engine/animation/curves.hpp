// A clip's keys, in the form that is quickest to sample. They know nothing of what they move, so copies share them.
#pragma once

#include "animation/blend.hpp"
#include "animation/rig.hpp"
#include "core/error.hpp"

namespace fwgl::animation {

/// Both kinds of rotation are sampled as a quaternion. Degrees go between keys as numbers, so 0 to 360 is a whole turn.
enum class Quantity : uint8_t { plain, quaternion, degrees };

struct Track {
    Interpolation interpolation = Interpolation::linear;
    Quantity quantity = Quantity::plain;
    /// For a model's clip: the Channel that it came from, and for morph weights, which of them it is.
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

    /// The times must rise. A cubic key is its tangent in, its value and its tangent out.
    Status add(Track track, std::span<const float> keyTimes, std::span<const vec4> keyValues);
};

/// A channel that is not sound, as one from a damaged archive may be, is left out.
Result<std::shared_ptr<const Curves>> curvesOf(const Clip& clip);

/// The tracks at one time. Neighbours mostly have the same key times, which are then searched once.
class Sampler {
public:
    Sampler(const Curves& curves, float time) : curves_(&curves), time_(time) {}

    Float4 operator()(const Track& track) {
        if (track.firstTime != firstTime_) locate(track);
        if (track.interpolation == Interpolation::cubic || track.quantity == Quantity::degrees) return sampleAny(track);
        const vec4* key = curves_->values.data() + track.firstValue + key_;
        const Float4 from = simd::load(key);
        if (part_ == 0 || track.interpolation == Interpolation::step) return from;
        const Float4 to = simd::load(key + 1);
        return track.quantity == Quantity::quaternion ? slerp(from, to, part_) : lerp(from, to, part_);
    }

private:
    void locate(const Track& track);
    [[nodiscard]] Float4 sampleAny(const Track& track) const;

    const Curves* curves_;
    float time_;
    uint32_t firstTime_ = UINT32_MAX;
    uint32_t key_ = 0;
    float part_ = 0; ///< Of the way to the next key. It is 0 outside the keys.
    float span_ = 0;
};

} // namespace fwgl::animation
