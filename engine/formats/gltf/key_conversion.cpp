#include "formats/gltf/key_conversion.hpp"

#include <algorithm>
#include <cmath>

namespace fwgl::gltf {
namespace {

/// As a fraction of the time between two given keys.
constexpr double shortestStep = 1.0 / 4096;
/// Subdivision stops at this many keys, and this many more for each given one.
constexpr size_t baseKeyLimit = 65536;
constexpr size_t keyLimitPerKey = 64;

bool addValue(Keyframes& keys, size_t width, const dvec4& value) {
    const vec4 usable = glm::clamp(value, -largestNumber / 2, largestNumber / 2);
    return keys.values.append({&usable.x, width});
}

Result<Keyframes> convertEach(const KeyConversion& conversion, size_t input) {
    const Keyframes& keys = *conversion.keys[input];
    Keyframes made{keys.interpolation};
    if (!made.times.append(keys.times)) return outOfMemory();
    KeyInputs inputs = conversion.rest;
    inputs[input] = dvec4(0);
    const dvec4 origin = conversion.convert(inputs);
    for (size_t i = 0; i < keys.times.size() * valuesPerKey(keys.interpolation); ++i) {
        const bool isTangent = keys.interpolation == Interpolation::cubic && i % 3 != 1;
        inputs[input] = valueAt(keys, i);
        if (!addValue(made, conversion.width, conversion.convert(inputs) - (isTangent ? origin : dvec4(0))))
            return outOfMemory();
    }
    return made;
}

class Resampler {
public:
    explicit Resampler(const KeyConversion& conversion) : conversion_(&conversion) {}

    Result<Keyframes> run() {
        Buffer<float> times;
        bool hasSteps = false;
        bool hasCurves = false;
        for (const Keyframes* keys : conversion_->keys) {
            if (!keys) continue;
            if (!times.append(keys->times)) return outOfMemory();
            (keys->interpolation == Interpolation::step ? hasSteps : hasCurves) = true;
        }
        std::ranges::make_heap(times);
        std::ranges::sort_heap(times);
        limit_ = baseKeyLimit + (times.size() * keyLimitPerKey);
        if (!hasCurves) made_.interpolation = Interpolation::step;
        for (const float time : times) {
            // Among linear keys, a step is two keys with no time between them.
            if (hasCurves && !made_.times.empty()) subdivideUpTo(hasSteps ? std::nextafter(time, 0.0F) : time);
            add(time);
        }
        if (!fits_) return outOfMemory();
        return std::move(made_);
    }

private:
    [[nodiscard]] dvec4 at(double time) const {
        KeyInputs inputs = conversion_->rest;
        for (size_t i = 0; i < inputs.size(); ++i) {
            if (const Keyframes* keys = conversion_->keys[i]) inputs[i] = valueAtTime(*keys, time);
        }
        return conversion_->convert(inputs);
    }

    void add(float time) {
        if (!made_.times.empty() && time <= made_.times.back()) return;
        fits_ = fits_ && made_.times.push(time) && addValue(made_, conversion_->width, at(time));
    }

    /// The samples are unevenly spaced, so that whole turns of a rotation cannot hide between them.
    [[nodiscard]] bool isNearlyLinear(double start, double end) const {
        const dvec4 first = at(start);
        const dvec4 last = at(end);
        return std::ranges::all_of(std::array{0.207, 0.5, 0.829}, [&](double part) {
            const dvec4 exact = at(std::lerp(start, end, part));
            const dvec4 error = glm::abs(exact - glm::mix(first, last, part)) / glm::max(glm::abs(exact), 1.0);
            return std::max({error.x, error.y, error.z, error.w}) <= conversion_->tolerance;
        });
    }

    void subdivideUpTo(double last) {
        double start = made_.times.back();
        const double whole = last - start;
        for (double step = 1; start < last && fits_;) {
            const double end = std::min(start + (step * whole), last);
            if (step > shortestStep && made_.times.size() < limit_ && !isNearlyLinear(start, end)) {
                step /= 2;
                continue;
            }
            add(static_cast<float>(end));
            start = end;
            step *= 2;
        }
    }

    const KeyConversion* conversion_;
    Keyframes made_;
    size_t limit_ = 0;
    bool fits_ = true;
};

} // namespace

dvec4 valueAt(const Keyframes& keys, size_t index) {
    const size_t stride = keys.values.size() / (keys.times.size() * valuesPerKey(keys.interpolation));
    dvec4 value(0);
    std::copy_n(&keys.values[index * stride], std::min<size_t>(stride, 4), &value.x);
    return value;
}

/// See the specification's appendix on interpolation.
dvec4 valueAtTime(const Keyframes& keys, double time) {
    const auto next = static_cast<size_t>(std::ranges::upper_bound(keys.times, time) - keys.times.begin());
    const size_t key = std::max<size_t>(next, 1) - 1;
    const bool isCubic = keys.interpolation == Interpolation::cubic;
    const size_t at = isCubic ? (key * 3) + 1 : key;
    const dvec4 from = valueAt(keys, at);
    if (next == 0 || next == keys.times.size() || keys.interpolation == Interpolation::step) return from;
    const double span = double{keys.times[next]} - keys.times[key];
    const double t = (time - keys.times[key]) / span;
    if (!isCubic) return glm::mix(from, valueAt(keys, next), t);
    const dvec4 tangents = ((valueAt(keys, at + 1) * (1 - t)) - (valueAt(keys, at + 2) * t)) * (t * (1 - t) * span);
    return glm::mix(from, valueAt(keys, at + 3), t * t * (3 - (2 * t))) + tangents;
}

Result<Keyframes> convertKeys(const KeyConversion& conversion) {
    const auto& keys = conversion.keys;
    for (size_t i = 0; i < keys.size(); ++i) {
        const bool isAlone = keys[i] != nullptr && std::ranges::count(keys, nullptr) == 2;
        if (isAlone && ((conversion.curved >> i) & 1U) == 0) return convertEach(conversion, i);
    }
    return Resampler(conversion).run();
}

} // namespace fwgl::gltf
