#include "effects/particles/effect.hpp"

namespace fwgl::effects {

/// Shaders keep time in floats, so the clock is rebased to 0 after this many seconds, when a float still resolves 30
/// microseconds.
constexpr double maxTime = 256;
/// Longer than any lifetime, and short enough to keep spawn counts exact.
constexpr double maxStep = 86'400;

void Effect::setTransform(const dmat4& transform) {
    transform_ = transform;
    const dmat4 rows = glm::transpose(transform);
    for (uint32_t i = 0; i < 3; ++i) table_.header[transformTexel + i] = rows[static_cast<int>(i)];
}

Status Effect::advance(double seconds) {
    if (!std::exchange(hasPreviousTransform_, true)) previousTransform_ = transform_;
    seconds = std::min(seconds, maxStep);
    now_ += seconds;
    if (now_ > maxTime) {
        for (uint32_t i = 0; i < table_.size(); ++i) {
            for (vec4& texel : std::span(table_.edit(i), timedTexels_)) texel.w = static_cast<float>(texel.w - now_);
        }
        now_ = 0;
    }
    Status status = seconds > 0 ? step(seconds) : Status();
    previousTransform_ = transform_;
    return status;
}

void Effect::play() {
    if (std::exchange(isPlaying_, true)) return;
    previousTransform_ = transform_;
    start();
}

void Effect::clear() {
    table_.clear();
    hasPreviousTransform_ = false;
}

void Effect::setAppearance(const Appearance& appearance) {
    table_.header[curvesTexel] = vec4(appearance.size.count, appearance.opacity.count, appearance.isAdditive, 0);
    std::ranges::copy(appearance.colors, &table_.header[colorsTexel]);
    for (uint32_t i = 0; i < LifetimeCurve::maxKeys; ++i)
        table_.header[keysTexel + i] = vec4(appearance.size.keys[i], appearance.opacity.keys[i], 0, 0);
}

} // namespace fwgl::effects
