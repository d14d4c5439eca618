// The water's surface, in the wave's local space: x along the crest, y up and z toward the shore. shaders/wave.glsl
// must match.
#pragma once

#include <optional>

#include "effects/wave/control_net.hpp"

namespace fwgl::wave {

constexpr size_t maxSwells = 8;

/// One Gerstner wave. With no `horizontalAmplitude` it is a sine wave.
struct Swell {
    /// The wave vector: the direction divided by the wavelength.
    dvec2 cyclesPerMetre{};
    double amplitude = 0;
    double horizontalAmplitude = 0;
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

struct WaterSample : SurfacePoint {
    /// The height of the lip's underside, if it is overhead.
    std::optional<double> ceiling;
    dvec3 ceilingNormal{};
};

class WaterSurface {
public:
    /// Four numbers for each: height, wavelength, direction in degrees from +z toward +x, and steepness.
    Status setSwells(std::span<const double> numbers);
    /// Must be called after any change, and before any query.
    /// @param row The position in the sequence at x = 0.
    Status moveTo(double time, double row);

    /// The displaced point for a rest position, given as x and z.
    [[nodiscard]] SurfacePoint pointAt(dvec2 rest) const;
    /// The surface point that an object at x and z floats on, or nothing outside the sea. That is the wave's face,
    /// under any lip, unless `y` is above the lip's underside.
    [[nodiscard]] std::optional<WaterSample> sample(dvec2 place, double y) const;
    /// Much cheaper than `pointAt`, and less smooth.
    [[nodiscard]] double sprayAt(dvec2 rest) const;

    [[nodiscard]] std::span<const Swell> swells() const { return {swells_.data(), swellCount_}; }
    /// The net's row at x = 0.
    [[nodiscard]] double row() const { return net.empty() ? 0 : net.wrap(row_); }
    /// An upper bound on the displacement along each axis.
    [[nodiscard]] dvec3 maxDisplacement() const;

    ControlNet net;
    /// The sea's size along x and z.
    dvec2 size{100};
    /// The crest's length. It tapers off over a sixth of that at each end.
    double length = 100;
    /// Metres of crest from one row to the next.
    double spacing = 1;
    /// How fast the break peels toward +x, in metres a second.
    double speed = 0;

private:
    struct RowWeights;
    struct SwellDisplacement;

    [[nodiscard]] RowWeights rowWeightsAt(double x) const;
    [[nodiscard]] SwellDisplacement swellAt(dvec2 place) const;
    [[nodiscard]] double columnAt(double z) const;

    std::array<Swell, maxSwells> swells_{};
    size_t swellCount_ = 0;
    double row_ = 0;
};

} // namespace fwgl::wave
