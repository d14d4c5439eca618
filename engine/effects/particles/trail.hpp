#pragma once

#include "effects/particles/effect.hpp"

namespace fwgl::effects {

/// The recent positions of a node, which the shader joins into a ribbon. The newest follows the node. A record is two
/// texels:
///
///     position, and its time | width vector, and 1 if it is joined to the previous record
class Trail final : public Effect {
public:
    Trail() : Effect(2, 1) { set({}); }

    void read(std::span<const double> numbers) override { set(readTrailSettings(numbers)); }
    void set(const TrailSettings& settings);

private:
    Status step(double seconds) override;
    void start() override { isBroken_ = true; }
    void dropExpired();
    void write(vec4* record, const dmat4& transform, double time, bool isJoined) const;
    [[nodiscard]] double timeOf(uint32_t index) const { return table()[index][0].w; }

    TrailSettings settings_;
    bool isBroken_ = true;
};

} // namespace fwgl::effects
