// An artist's animation of a wave's cross-section. docs/waves.md gives the format of its file.
#pragma once

#include <string_view>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::wave {

constexpr size_t maxFrames = 1024;
constexpr size_t maxPoints = 256;
constexpr size_t maxSequenceLength = 2048;

/// One point of one frame, as the three texels that shaders/wave.glsl reads. The file's x is the wave's z.
struct ControlPoint {
    /// z offset from rest; y; the texture coordinate's offset from rest; foam.
    vec4 shape{};
    /// Spray; translucency; ambient occlusion; speed.
    vec4 light{};
    /// The water's velocity along z and y.
    vec4 flow{};

    void add(const ControlPoint& other, float weight) {
        shape += other.shape * weight;
        light += other.light * weight;
        flow += other.flow * weight;
    }
};

/// Frames are counted from 0.
using Sequence = Buffer<uint16_t>;

struct Profile {
    size_t frames = 0;
    size_t points = 0;
    /// At rest, the points lie evenly between these two values of z.
    double back = 0;
    double front = 0;
    /// Frame by frame.
    Buffer<ControlPoint> controlPoints;
    /// The file's own, or else every frame in order.
    Sequence sequence;

    [[nodiscard]] const ControlPoint& at(size_t frame, size_t point) const {
        return controlPoints[frame * points + point];
    }
};

Result<Profile> readProfile(std::string_view text);

/// `numbers` count from 1.
Result<Sequence> makeSequence(std::span<const double> numbers, size_t frames);

/// Completes a profile whose control points hold the file's raw values, with the absolute x in `shape.x`.
void bake(Profile& profile);

/// The Catmull-Rom weights of four consecutive points, at `t` between the second and the third.
inline dvec4 catmullRomWeights(double t) {
    return dvec4(t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1)) / 2.0;
}

/// Their derivatives.
inline dvec4 catmullRomDerivatives(double t) {
    return dvec4(t * (4 - 3 * t) - 1, t * (9 * t - 10), t * (8 - 9 * t) + 1, t * (3 * t - 2)) / 2.0;
}

} // namespace fwgl::wave
