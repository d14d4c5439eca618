#include "core/color_space.hpp"
#include "formats/gltf/reader/pointers.hpp"

namespace fwgl::gltf {
namespace {

constexpr double tolerance = 0.5 / 255;
/// As a fraction of the time between two of the file's keyframes.
constexpr double shortestStep = 1.0 / 512;
/// Each trial is charged to the file's budget as this much, which bounds the running time too.
constexpr double bytesPerTrial = 256;

/// The cubic Hermite curve between two keyframes: see the specification's appendix on interpolation.
struct HermiteSegment {
    dvec4 from{0};
    dvec4 to{0};
    dvec4 tangentOut{0};
    dvec4 tangentIn{0};

    static HermiteSegment of(const Keyframes& keys, size_t width, size_t key) {
        const auto item = [&](size_t index) {
            dvec4 value(0);
            std::copy_n(&keys.values[index * width], width, &value.x);
            return value;
        };
        if (keys.interpolation != Interpolation::cubic) {
            const dvec4 change = item(key + 1) - item(key);
            return {item(key), item(key + 1), change, change};
        }
        const double span = keys.times[key + 1] - keys.times[key];
        const size_t at = key * 3;
        return {item(at + 1), item(at + 4), item(at + 2) * span, item(at + 3) * span};
    }

    [[nodiscard]] dvec4 at(double t) const {
        const dvec4 tangents = (tangentOut * (1 - t) - tangentIn * t) * (t * (1 - t));
        return glm::clamp(glm::mix(from, to, t * t * (3 - (2 * t))) + tangents, 0.0, 1.0);
    }

    [[nodiscard]] dvec4 encodedAt(double t) const {
        const dvec4 value = at(t);
        return {toSrgb(value.r), toSrgb(value.g), toSrgb(value.b), value.a};
    }

    [[nodiscard]] bool isNearlyLinear(double start, double end) const {
        const dvec4 first = encodedAt(start);
        const dvec4 last = encodedAt(end);
        return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double part) {
            const dvec4 error = glm::abs(encodedAt(std::lerp(start, end, part)) - glm::mix(first, last, part));
            return std::max({error.r, error.g, error.b, error.a}) <= tolerance;
        });
    }
};

bool addKey(Keyframes& keys, size_t width, double time, const vec4& value) {
    // If its time rounds to the same float as the previous keyframe's, it replaces that one.
    if (!keys.times.empty() && static_cast<float>(time) <= keys.times.back())
        keys.values.truncate(keys.values.size() - width);
    else if (!keys.times.push(static_cast<float>(time))) return false;
    return keys.values.append({&value.x, width});
}

} // namespace

Status subdivideForSrgb(File& file, Keyframes& keys, size_t width) {
    if (keys.interpolation == Interpolation::step || keys.times.size() < 2) return {};
    Keyframes made;
    if (!addKey(made, width, keys.times[0], HermiteSegment::of(keys, width, 0).at(0))) return outOfMemory();
    for (size_t key = 0; key + 1 < keys.times.size(); ++key) {
        const HermiteSegment segment = HermiteSegment::of(keys, width, key);
        double start = 0;
        double step = 1;
        while (start < 1) {
            FWGL_TRY(file.charge(bytesPerTrial));
            const double end = std::min(start + step, 1.0);
            if (step > shortestStep && !segment.isNearlyLinear(start, end)) {
                step /= 2;
                continue;
            }
            if (!addKey(made, width, std::lerp(double{keys.times[key]}, double{keys.times[key + 1]}, end),
                        segment.at(end)))
                return outOfMemory();
            start = end;
            step *= 2;
        }
    }
    keys = std::move(made);
    return {};
}

} // namespace fwgl::gltf
