// The water's surface, in the wave's own coordinates: x along the crest, y up and z toward the shore.
// shaders/wave.glsl works out the same for each vertex.
#pragma once

#include <optional>

#include "effects/wave/net.hpp"

namespace fwgl::wave {

constexpr size_t mostSwells = 8;

/// One Gerstner wave, which is a sine if it does not sway.
struct Swell {
    /// Its direction, over its wavelength.
    dvec2 cyclesPerMetre{};
    double amplitude = 0;
    double sway = 0;
    double cyclesPerSecond = 0;
    /// In cycles, at the surface's time.
    double phase = 0;
};

struct SurfacePoint {
    dvec3 position{};
    dvec3 normal{};
    dvec3 velocity{};
    double foam = 0;
    double spray = 0;
};

struct Sample : SurfacePoint {
    /// The height of the lip's underside, if it is overhead.
    std::optional<double> ceiling;
};

class Surface {
public:
    /// Four numbers for each: height, wavelength, direction in degrees from +z toward +x, and steepness.
    Status setSwells(std::span<const double> numbers);
    /// Is called after any change, and before anything is asked.
    /// @param row The place in the sequence at x = 0.
    Status moveTo(double time, double row);

    /// Where the water is that would lie at `rest`, which is x and z, on a calm sea.
    [[nodiscard]] SurfacePoint pointAt(dvec2 rest) const;
    /// The water that a thing at x and z rides on, or nothing beyond the edges. That is the face, under any lip, unless
    /// `y` is above the lip's underside.
    [[nodiscard]] std::optional<Sample> sample(dvec2 place, double y) const;
    /// Much quicker than the whole point, and less smooth.
    [[nodiscard]] double sprayAt(dvec2 rest) const;

    [[nodiscard]] std::span<const Swell> swells() const { return {swells_.data(), swellCount_}; }
    /// The net's row at x = 0.
    [[nodiscard]] double row() const { return net.empty() ? 0 : net.wrap(row_); }
    /// No water is further from rest along each axis.
    [[nodiscard]] dvec3 reach() const;

    Net net;
    /// Of the sea, along x and z.
    dvec2 size{100};
    /// Of the crest, which dies away over a sixth of that at each end.
    double length = 100;
    /// Metres of crest from one row to the next.
    double spacing = 1;
    /// Metres a second at which it peels toward +x.
    double speed = 0;

private:
    struct Section;
    struct Swayed;

    [[nodiscard]] Section sectionAt(double x) const;
    [[nodiscard]] Swayed swellAt(dvec2 place) const;
    [[nodiscard]] double columnAt(double z) const;

    std::array<Swell, mostSwells> swells_{};
    size_t swellCount_ = 0;
    double row_ = 0;
};

} // namespace fwgl::wave
