#include "effects/wave/spray.hpp"

namespace fwgl::wave {
namespace {

/// Metres to each side. Drops from further off would be too small to see.
constexpr double range = 45;
constexpr double maxSamples = 20000;

} // namespace

double Spray::random() {
    state_ ^= state_ << 13U;
    state_ ^= state_ >> 17U;
    state_ ^= state_ << 5U;
    return state_ / 4294967296.0;
}

Status Spray::cast(const WaterSurface& surface, double x, double density, Buffer<SurfacePoint>& drops) {
    drops.clear();
    if (surface.net.maxValues.z == 0) return {};
    const double half = std::min(surface.length, surface.size.x) / 2;
    const double middle = std::clamp(x, -half, half);
    const dvec2 low(std::max(middle - range, -half), surface.net.back);
    const dvec2 extent = dvec2(std::min(middle + range, half), surface.net.front) - low;
    carry_ = std::min(carry_ + density * extent.x * extent.y, maxSamples);
    const auto samples = static_cast<int>(carry_);
    carry_ -= samples;
    for (int i = 0; i < samples; ++i) {
        const dvec2 rest = low + extent * dvec2{random(), random()};
        if (random() >= surface.sprayAt(rest)) continue;
        SurfacePoint drop = surface.pointAt(rest);
        // The wind that a wave makes by its own advance carries them up and back.
        const dvec3 scatter = dvec3{random(), random(), random()} - 0.5;
        drop.velocity = drop.velocity * 0.35 + drop.normal * 0.8 + dvec3(0, 1.8, -1.6) + scatter * 2.0;
        if (!drops.push(drop)) return outOfMemory();
    }
    return {};
}

} // namespace fwgl::wave
