#include "effects/particles/settings.hpp"

#include <algorithm>

namespace fwgl::effects {
namespace {

class SettingsReader {
public:
    explicit SettingsReader(std::span<const double> numbers) : numbers_(numbers) {}

    [[nodiscard]] bool finished() const { return at_ >= numbers_.size(); }

    template <class... Fields>
    void operator()(Fields&... fields) {
        (read(fields), ...);
    }

private:
    double next() { return finished() ? 0 : numbers_[at_++]; }

    template <class Number>
    void read(Number& number) {
        number = static_cast<Number>(next());
    }
    template <glm::length_t Length, class Number>
    void read(glm::vec<Length, Number>& vector) {
        for (glm::length_t i = 0; i < Length; ++i) read(vector[i]);
    }
    void read(EmitterShape& shape) { shape = static_cast<EmitterShape>(static_cast<uint8_t>(next())); }
    void read(LifetimeCurve& curve) {
        curve.count = std::clamp(static_cast<uint32_t>(next()), 1U, LifetimeCurve::maxKeys);
        for (uint32_t i = 0; i < curve.count; ++i) read(curve.keys[i]);
    }
    void read(Appearance& all) {
        (*this)(all.colors[0], all.colors[1], all.colors[2], all.size, all.opacity, all.isAdditive, all.offset);
    }

    std::span<const double> numbers_;
    size_t at_ = 0;
};

} // namespace

EmitterSettings readEmitterSettings(std::span<const double> numbers) {
    SettingsReader read(numbers);
    EmitterSettings all;
    read(static_cast<Appearance&>(all), all.rate, all.perUnit, all.duration, all.limit, all.isLocal, all.shape,
         all.shapeSize, all.life, all.direction, all.spread, all.speed, all.outward, all.inherit, all.rotation,
         all.spin, all.forces.gravity, all.forces.drag, all.turbulence, all.stretch, all.sizeVariation,
         all.hueVariation, all.sheet, all.look);
    while (!read.finished()) {
        Burst& burst = all.bursts.emplace_back();
        read(burst.time, burst.count, burst.every);
    }
    return all;
}

TrailSettings readTrailSettings(std::span<const double> numbers) {
    TrailSettings all;
    SettingsReader read(numbers);
    read(static_cast<Appearance&>(all), all.life, all.softness, all.span);
    return all;
}

} // namespace fwgl::effects
