#include "effects/particles/effect.hpp"

namespace fwgl::effects {
namespace {

/// Shaders keep time in floats, so the clock is put back to 0 here, where they still tell 30 microseconds apart.
constexpr double latestTime = 256;
/// Longer than any life, and short enough to leave the counts of births exact.
constexpr double longestStep = 86'400;

} // namespace

void Effect::put(const dmat4& place) {
    place_ = place;
    const dmat4 rows = glm::transpose(place);
    for (uint32_t i = 0; i < 3; ++i) table_.header[placeAt + i] = rows[static_cast<int>(i)];
}

Status Effect::advance(double seconds) {
    if (!std::exchange(knowsBefore_, true)) before_ = place_;
    seconds = std::min(seconds, longestStep);
    now_ += seconds;
    if (now_ > latestTime) {
        for (uint32_t i = 0; i < table_.size(); ++i) {
            for (vec4& texel : std::span(table_.edit(i), timedTexels_)) texel.w = static_cast<float>(texel.w - now_);
        }
        now_ = 0;
    }
    Status status = seconds > 0 ? step(seconds) : Status();
    before_ = place_;
    return status;
}

void Effect::play() {
    if (std::exchange(isPlaying_, true)) return;
    before_ = place_;
    start();
}

void Effect::clear() {
    table_.clear();
    knowsBefore_ = false;
}

void Effect::show(const Appearance& appearance) {
    table_.header[curvesAt] = vec4(appearance.size.count, appearance.opacity.count, appearance.isAdditive, 0);
    std::ranges::copy(appearance.colors, &table_.header[colorsAt]);
    for (uint32_t i = 0; i < Curve::mostKeys; ++i)
        table_.header[keysAt + i] = vec4(appearance.size.keys[i], appearance.opacity.keys[i], 0, 0);
}

} // namespace fwgl::effects
