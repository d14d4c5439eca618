// What docs/effects.md describes. web/lib/effects checks the values, and lists them in the order that they stand here.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace fwgl::effects {

/// Values spread evenly over a life.
struct Curve {
    static constexpr uint32_t mostKeys = 16;

    uint32_t count = 1;
    std::array<float, mostKeys> keys{1};
};

struct Appearance {
    std::array<vec4, 3> colors{vec4(1), vec4(1), vec4(1)};
    Curve size;
    Curve opacity;
    bool isAdditive = false;
    dvec3 offset{0};
};

/// All that acts on a particle after its birth.
struct Forces {
    dvec3 gravity{0};
    double drag = 0;

    bool operator==(const Forces&) const = default;
};

enum class Shape : uint8_t { point, sphere, box, disc, ring };

/// As a time.
constexpr double never = largestNumber;

struct Burst {
    double time = 0;
    uint32_t count = 0;
    double every = never;
};

/// Each dvec2 but `sheet` is a range.
struct EmitterSettings : Appearance {
    double rate = 0;
    double perUnit = 0;
    double duration = never;
    uint32_t limit = 100'000;
    bool isLocal = false;
    Shape shape = Shape::point;
    dvec3 shapeSize{1};
    dvec2 life{1};
    dvec3 direction{0, 1, 0};
    double spread = 0;
    dvec2 speed{1};
    double outward = 0;
    double inherit = 0;
    dvec2 rotation{0};
    dvec2 spin{0};
    Forces forces;
    double turbulence = 0;
    double stretch = 0;
    double sizeVariation = 0;
    double hueVariation = 0;
    dvec2 sheet{1};
    uint32_t look = 0;
    std::vector<Burst> bursts;
};

struct TrailSettings : Appearance {
    double life = 1;
    double softness = 0;
    dvec3 span{0}; ///< With none, it faces the camera.
};

EmitterSettings readEmitterSettings(std::span<const double> numbers);
TrailSettings readTrailSettings(std::span<const double> numbers);

} // namespace fwgl::effects
