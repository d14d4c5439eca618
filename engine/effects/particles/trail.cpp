#include "effects/particles/trail.hpp"

namespace fwgl::effects {

/// About this many points at most are kept for one lifetime, at any frame rate.
constexpr double pointsPerLifetime = 256;
/// A hard limit, since each break in the ribbon adds points.
constexpr uint32_t maxPoints = 4096;
/// In seconds. After a longer pause a new ribbon starts. A shorter one is just a frame between two fixed time steps.
constexpr double maxPause = 0.1;

void Trail::set(const TrailSettings& settings) {
    settings_ = settings;
    setAppearance(settings);
    records().header[parametersTexel] = vec4(settings.life, settings.softness, settings.span != dvec3(0), 0);
}

Status Trail::step(double seconds) {
    const auto hasMoved = [&](const dvec3& point) {
        return vec3(transformPoint(transform(), point)) != vec3(transformPoint(previousTransform(), point));
    };
    if (isPlaying() && (hasMoved(settings_.offset) || hasMoved(settings_.offset + settings_.span))) {
        RecordRing& points = records();
        if (!points.reserve(2, maxPoints)) return outOfMemory();
        const uint32_t count = points.size();
        const bool starts =
            std::exchange(isBroken_, false) || count < 2 || now() - seconds - timeOf(count - 1) > maxPause;
        if (starts) write(points.push(maxPoints), previousTransform(), now() - seconds, false);
        const bool keepsLast = starts || timeOf(count - 1) - timeOf(count - 2) >= settings_.life / pointsPerLifetime;
        write(keepsLast ? points.push(maxPoints) : points.edit(count - 1), transform(), now(), true);
    }
    dropExpired();
    return {};
}

/// Two expired points are kept: the tail lies on the segment after the second, and the first gives the spline's tangent
/// there.
void Trail::dropExpired() {
    const double expiry = now() - settings_.life;
    if (table().size() > 0 && timeOf(table().size() - 1) <= expiry) records().clear();
    while (table().size() > 2 && timeOf(2) <= expiry) records().dropOldest();
}

void Trail::write(vec4* record, const dmat4& transform, double time, bool isJoined) const {
    record[0] = vec4(transformPoint(transform, settings_.offset), time);
    record[1] = vec4(transformDirection(transform, settings_.span), isJoined);
}

} // namespace fwgl::effects
