#include "effects/particles/trail.hpp"

namespace fwgl::effects {
namespace {

/// However high the frame rate, about so many points at most are kept for one life.
constexpr double pointsInLife = 256;
/// Breaks add points of their own.
constexpr uint32_t mostPoints = 4096;
/// A node that rests for longer starts a new ribbon. A shorter rest is only a frame between two steps of a game.
constexpr double longestRest = 0.1;

} // namespace

void Trail::set(const TrailSettings& settings) {
    settings_ = settings;
    show(settings);
    records().header[ownAt] = vec4(settings.life, settings.softness, settings.span != dvec3(0), 0);
}

Status Trail::step(double seconds) {
    const auto hasMoved = [&](const dvec3& point) {
        return vec3(transformPoint(place(), point)) != vec3(transformPoint(before(), point));
    };
    if (isPlaying() && (hasMoved(settings_.offset) || hasMoved(settings_.offset + settings_.span))) {
        Table& points = records();
        if (!points.reserve(2, mostPoints)) return outOfMemory();
        const uint32_t count = points.size();
        const bool starts =
            std::exchange(isBroken_, false) || count < 2 || now() - seconds - timeOf(count - 1) > longestRest;
        if (starts) write(points.push(mostPoints), before(), now() - seconds, false);
        const bool keepsLast = starts || timeOf(count - 1) - timeOf(count - 2) >= settings_.life / pointsInLife;
        write(keepsLast ? points.push(mostPoints) : points.edit(count - 1), place(), now(), true);
    }
    dropFaded();
    return {};
}

/// Two faded points stay: the tail ends on its way from the second, and the first says how the curve leaves that.
void Trail::dropFaded() {
    const double faded = now() - settings_.life;
    if (table().size() > 0 && timeOf(table().size() - 1) <= faded) records().clear();
    while (table().size() > 2 && timeOf(2) <= faded) records().dropOldest();
}

void Trail::write(vec4* record, const dmat4& place, double time, bool isJoined) const {
    record[0] = vec4(transformPoint(place, settings_.offset), time);
    record[1] = vec4(transformDirection(place, settings_.span), isJoined);
}

} // namespace fwgl::effects
