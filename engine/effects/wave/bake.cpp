// What the shader needs to know of a frame's shape, worked out once.
#include <array>
#include <limits>

#include "effects/wave/profile.hpp"

namespace fwgl::wave {
namespace {

/// The metres of water that let through 1/e of the light.
constexpr float clearDepth = 1.6F;
constexpr float nowhere = std::numeric_limits<float>::infinity();

float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 placeOf(const Knot& knot) { return {knot.shape.x, knot.shape.y}; }

/// How far a ray from one point of a frame goes before it meets the frame again.
float reach(std::span<const Knot> frame, size_t point, vec2 way) {
    float nearest = nowhere;
    for (size_t i = 0; i + 1 < frame.size(); ++i) {
        const vec2 edge = placeOf(frame[i + 1]) - placeOf(frame[i]);
        const float slant = cross(way, edge);
        if (i == point || i + 1 == point || slant == 0) continue;
        const vec2 toEdge = placeOf(frame[i]) - placeOf(frame[point]);
        const float distance = cross(toEdge, edge) / slant;
        const float part = cross(toEdge, way) / slant;
        if (distance > 0 && part >= 0 && part <= 1) nearest = std::min(nearest, distance);
    }
    return nearest;
}

/// Fans of rays go into the water for its thinness, and out of it for the shelter.
void measureLight(std::span<Knot> frame) {
    constexpr std::array<vec2, 7> fan = {
        {{-0.9F, 0.436F}, {-0.6F, 0.8F}, {-0.28F, 0.96F}, {0, 1}, {0.28F, 0.96F}, {0.6F, 0.8F}, {0.9F, 0.436F}}};
    for (size_t point = 1; point + 1 < frame.size(); ++point) {
        const vec2 chord = placeOf(frame[point + 1]) - placeOf(frame[point - 1]);
        const vec2 along = chord / std::max(glm::length(chord), 1e-9F);
        const vec2 out(-along.y, along.x);
        for (const vec2 ray : fan) {
            const vec2 way = along * ray.x + out * ray.y;
            frame[point].light.y += std::exp(-reach(frame, point, -way) / clearDepth) / fan.size();
            if (reach(frame, point, way) < nowhere) frame[point].light.z += 1.0F / fan.size();
        }
    }
}

} // namespace

void bake(Profile& profile) {
    const size_t points = profile.points;
    const auto frames = static_cast<double>(profile.frames);
    // Each point's distance along the curve, on average, which keeps ripples the same size all the way round.
    std::array<double, mostPoints> along{};
    for (size_t each = 0; each < profile.frames; ++each) {
        const std::span<Knot> frame = std::span(profile.knots).subspan(each * points, points);
        if (frame.front().shape.x > frame.back().shape.x) std::ranges::reverse(frame);
        profile.back += frame.front().shape.x / frames;
        profile.front += frame.back().shape.x / frames;
        measureLight(frame);
        double length = 0;
        for (size_t point = 1; point < points; ++point) {
            length += glm::distance(placeOf(frame[point]), placeOf(frame[point - 1]));
            along[point] += length / frames;
        }
    }
    const double gap = (profile.front - profile.back) / static_cast<double>(points - 1);
    for (size_t i = 0; i < profile.knots.size(); ++i) {
        Knot& knot = profile.knots[i];
        const double rest = gap * static_cast<double>(i % points);
        knot.shape.x = static_cast<float>(knot.shape.x - profile.back - rest);
        knot.shape.z = static_cast<float>(along[i % points] - rest);
        knot.light.w = glm::length(knot.flow);
    }
}

} // namespace fwgl::wave
