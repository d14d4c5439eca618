#include "animation/root_motion/motion.hpp"

namespace fwgl::animation {
namespace {

/// By repeated squaring, so that a step of any length is quick. `count` is a whole number.
Motion repeated(Motion motion, double count) {
    if (count < 0) motion = motion.inverse();
    Motion total;
    for (auto left = static_cast<uint64_t>(std::min(std::abs(count), 0x1p62)); left != 0; left /= 2) {
        if (left % 2 == 1) total = total.then(motion);
        motion = motion.then(motion);
    }
    return total;
}

} // namespace

dquat Motion::rotation() const {
    const auto [sin, cos] = sinCosDegrees(glm::length(turn) / 2);
    return quaternionFrom({normalizeOr(turn, dvec3(0)) * sin, cos});
}

Motion Motion::then(const Motion& next) const { return {turn + next.turn, offset + (rotation() * next.offset)}; }

Motion Motion::inverse() const { return Motion{-turn}.then({dvec3(0), -offset}); }

Motion RootPath::motionOf(const dvec4& key) const {
    // The turn is about the root bone, which need not be over the node's origin.
    return Motion{up * key.w, start + dvec3(key)}.then({dvec3(0), -start});
}

Motion RootPath::between(double from, double to, double duration, bool loops) const {
    if (curves.tracks.empty() || duration <= 0) return {};
    const auto at = [&](double time) {
        CurveSampler sample(curves, static_cast<float>(std::clamp(time, 0.0, duration)));
        return motionOf(std::bit_cast<vec4>(sample(curves.tracks[0])));
    };
    const double first = loops ? std::floor(from / duration) : 0;
    const double last = loops ? std::floor(to / duration) : 0;
    Motion motion = at(from - (first * duration)).inverse();
    if (last != first) motion = motion.then(repeated(at(duration), last - first));
    return motion.then(at(to - (last * duration)));
}

} // namespace fwgl::animation
