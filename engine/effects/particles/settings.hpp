// The settings of docs/effects.md. web/lib/effects validates them, and sends them in the order of these fields.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace fwgl::effects {

/// A value over a particle's lifetime, with evenly spaced keys.
struct LifetimeCurve {
    static constexpr uint32_t maxKeys = 16;

    uint32_t count = 1;
    std::array<float, maxKeys> keys{1};
};

struct Appearance {
    std::array<vec4, 3> colors{vec4(1), vec4(1), vec4(1)};
    LifetimeCurve size;
    LifetimeCurve opacity;
    bool isAdditive = false;
    dvec3 offset{0};
};

/// The forces on a particle after it spawns.
struct Forces {
    dvec3 gravity{0};
    double drag = 0;

    bool operator==(const Forces&) const = default;
};

enum class EmitterShape : uint8_t { point, sphere, box, disc, ring };

/// A time that is never reached.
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
    EmitterShape shape = EmitterShape::point;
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
    dvec3 span{0}; ///< The ribbon's width vector. If zero, the ribbon faces the camera.
};

EmitterSettings readEmitterSettings(std::span<const double> numbers);
TrailSettings readTrailSettings(std::span<const double> numbers);

} // namespace fwgl::effects
