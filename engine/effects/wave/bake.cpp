// Precomputes what the shader needs of each frame: offsets from rest, translucency and ambient occlusion.
#include <array>
#include <limits>

#include "effects/wave/profile.hpp"

namespace fwgl::wave {
namespace {

/// The attenuation length: the metres of water that transmit 1/e of the light.
constexpr float attenuationLength = 1.6F;
constexpr float noHit = std::numeric_limits<float>::infinity();

float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 positionOf(const ControlPoint& control) { return {control.shape.x, control.shape.y}; }

/// The distance along a ray from one point of a frame to its next hit on that frame, or `noHit`.
float castRay(std::span<const ControlPoint> frame, size_t point, vec2 direction) {
    float nearest = noHit;
    for (size_t i = 0; i + 1 < frame.size(); ++i) {
        const vec2 edge = positionOf(frame[i + 1]) - positionOf(frame[i]);
        const float determinant = cross(direction, edge);
        if (i == point || i + 1 == point || determinant == 0) continue;
        const vec2 toEdge = positionOf(frame[i]) - positionOf(frame[point]);
        const float distance = cross(toEdge, edge) / determinant;
        const float part = cross(toEdge, direction) / determinant;
        if (distance > 0 && part >= 0 && part <= 1) nearest = std::min(nearest, distance);
    }
    return nearest;
}

/// Casts a fan of rays into the water for translucency, and one out of it for ambient occlusion.
void bakeLighting(std::span<ControlPoint> frame) {
    constexpr std::array<vec2, 7> fan = {
        {{-0.9F, 0.436F}, {-0.6F, 0.8F}, {-0.28F, 0.96F}, {0, 1}, {0.28F, 0.96F}, {0.6F, 0.8F}, {0.9F, 0.436F}}};
    for (size_t point = 1; point + 1 < frame.size(); ++point) {
        const vec2 chord = positionOf(frame[point + 1]) - positionOf(frame[point - 1]);
        const vec2 along = chord / std::max(glm::length(chord), 1e-9F);
        const vec2 out(-along.y, along.x);
        for (const vec2 ray : fan) {
            const vec2 direction = along * ray.x + out * ray.y;
            frame[point].light.y += std::exp(-castRay(frame, point, -direction) / attenuationLength) / fan.size();
            if (castRay(frame, point, direction) < noHit) frame[point].light.z += 1.0F / fan.size();
        }
    }
}

} // namespace

void bake(Profile& profile) {
    const size_t points = profile.points;
    const auto frames = static_cast<double>(profile.frames);
    // Each point's arc length, averaged over the frames. As a texture coordinate, it keeps ripples the same size along
    // the curve.
    std::array<double, maxPoints> along{};
    for (size_t each = 0; each < profile.frames; ++each) {
        const std::span<ControlPoint> frame = std::span(profile.controlPoints).subspan(each * points, points);
        if (frame.front().shape.x > frame.back().shape.x) std::ranges::reverse(frame);
        profile.back += frame.front().shape.x / frames;
        profile.front += frame.back().shape.x / frames;
        bakeLighting(frame);
        double length = 0;
        for (size_t point = 1; point < points; ++point) {
            length += glm::distance(positionOf(frame[point]), positionOf(frame[point - 1]));
            along[point] += length / frames;
        }
    }
    const double gap = (profile.front - profile.back) / static_cast<double>(points - 1);
    for (size_t i = 0; i < profile.controlPoints.size(); ++i) {
        ControlPoint& control = profile.controlPoints[i];
        const double rest = gap * static_cast<double>(i % points);
        control.shape.x = static_cast<float>(control.shape.x - profile.back - rest);
        control.shape.z = static_cast<float>(along[i % points] - rest);
        control.light.w = glm::length(control.flow);
    }
}

} // namespace fwgl::wave
