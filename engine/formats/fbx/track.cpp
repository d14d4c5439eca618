#include "formats/fbx/track.hpp"

#include <glm/gtc/quaternion.hpp>

namespace fwgl::fbx {
namespace {

constexpr double stepsPerSecond = 60;
constexpr double maxStepsPerKey = 32;

/// The times at which either track has a key, and with `isSubdivided` more between those that are far apart.
std::vector<double> timesOf(const Track& a, const Track& b, bool isSubdivided) {
    std::vector<double> own;
    for (const Track* track : {&a, &b}) {
        for (const Track::Key& key : track->keys) own.push_back(key.time);
    }
    std::ranges::sort(own);
    std::vector<double> times{own[0]};
    for (size_t i = 1; i < own.size(); ++i) {
        const double gap = own[i] - own[i - 1];
        if (gap == 0) continue;
        const int steps = isSubdivided ? static_cast<int>(clamped(gap * stepsPerSecond, 1, maxStepsPerKey)) : 1;
        for (int step = 1; step < steps; ++step) times.push_back(own[i - 1] + (gap * step / steps));
        times.push_back(own[i]);
    }
    return times;
}

} // namespace

Track Track::of(const ufbx_baked_vec3_list& baked) {
    Track track;
    track.keys.reserve(baked.count);
    for (const ufbx_baked_vec3& key : baked) track.keys.push_back({key.time, dvec4(clamped(vectorOf(key.value)), 0)});
    return track;
}

Track Track::of(const ufbx_baked_quat_list& baked) {
    Track track{.isRotation = true};
    track.keys.reserve(baked.count);
    for (const ufbx_baked_quat& key : baked) {
        const dvec4 value = numbersOf(quaternionOf(key.value));
        track.keys.push_back({key.time, isUsable(glm::dot(value, value)) ? value : dvec4(0, 0, 0, 1)});
    }
    return track;
}

dvec4 Track::at(double time) const {
    const auto next = std::ranges::partition_point(keys, [&](const Key& key) { return key.time <= time; });
    if (next == keys.begin()) return next->value;
    const Key& last = *(next - 1);
    if (next == keys.end() || last.time == time) return last.value;
    const double way = (time - last.time) / (next->time - last.time);
    return isRotation ? numbersOf(glm::slerp(quaternionFrom(last.value), quaternionFrom(next->value), way))
                      : glm::mix(last.value, next->value, way);
}

Result<Track> combine(File& file, const Track& a, const Track& b, dvec3 (*function)(const dvec3&, const dvec3&)) {
    FWGL_TRY(file.charge(static_cast<double>(a.keys.size() + b.keys.size()) * sizeof(Track::Key)));
    Track track{.isAnimated = a.isAnimated || b.isAnimated};
    const std::vector<double> times = timesOf(a, b, b.isAnimated);
    FWGL_TRY(file.charge(static_cast<double>(times.size()) * sizeof(Track::Key)));
    for (const double time : times) track.keys.push_back({time, dvec4(clamped(function(a.at(time), b.at(time))), 0)});
    return track;
}

std::vector<double> timesWithin(const Take& take, std::span<const double> times) {
    const auto clipTime = [&](double time) { return static_cast<float>(time - take.start); };
    std::vector<double> within{take.start};
    for (const double time : times) {
        if (clipTime(time) > clipTime(within.back()) && clipTime(time) < clipTime(take.end)) within.push_back(time);
    }
    if (clipTime(take.end) > 0) within.push_back(take.end);
    return within;
}

Result<std::shared_ptr<Keyframes>> keyframesOf(File& file, const Track& track, const Take& take, size_t width) {
    const bool isConstant =
        std::ranges::all_of(track.keys, [&](const Track::Key& key) { return key.value == track.keys[0].value; });
    std::vector<double> times;
    for (size_t i = 0; !isConstant && i < track.keys.size(); ++i) times.push_back(track.keys[i].time);
    times = timesWithin(take, times);
    FWGL_TRY(file.charge(static_cast<double>(sizeof(Keyframes) + (times.size() * (width + 1) * sizeof(float)))));
    auto keyframes = std::make_shared<Keyframes>();
    if (!keyframes->times.reserve(times.size()) || !keyframes->values.reserve(times.size() * width))
        return outOfMemory();
    for (const double time : times) {
        keyframes->times.pushReserved(static_cast<float>(time - take.start));
        const dvec4 value = track.at(time);
        for (size_t i = 0; i < width; ++i)
            keyframes->values.pushReserved(static_cast<float>(clamped(value[static_cast<int>(i)])));
    }
    return keyframes;
}

} // namespace fwgl::fbx
