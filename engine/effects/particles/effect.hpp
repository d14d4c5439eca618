#pragma once

#include "core/error.hpp"
#include "effects/particles/record_ring.hpp"
#include "effects/particles/settings.hpp"

namespace fwgl::effects {

class Emitter;

/// The base of emitters and trails. It follows a node, and keeps a RecordRing for its shader.
class Effect {
public:
    virtual ~Effect() = default;

    /// Takes the settings as a flat list of numbers.
    virtual void read(std::span<const double> numbers) = 0;
    virtual Emitter* asEmitter() { return nullptr; }

    /// Sets the node's world matrix. The next `advance` interpolates linearly from the previous one.
    void setTransform(const dmat4& transform);
    Status advance(double seconds);
    /// Starts from the beginning, unless it is playing already.
    void play();
    void stop() { isPlaying_ = false; }
    /// Also forgets the previous transform, so that a teleport leaves no streak.
    void clear();

    [[nodiscard]] bool isPlaying() const { return isPlaying_; }
    [[nodiscard]] const RecordRing& table() const { return table_; }
    std::array<RecordRing::TexelRange, 3> takeChanges() { return table_.takeChanges(static_cast<float>(now_)); }

protected:
    /// Offsets into a RecordRing's header.
    enum HeaderTexel : uint8_t {
        curvesTexel = 1,
        transformTexel = 2,
        parametersTexel = 5,
        colorsTexel = 8,
        keysTexel = 16
    };

    /// The `w` of each record's first `timedTexels` is a time.
    Effect(uint32_t recordTexels, uint32_t timedTexels) : table_(recordTexels), timedTexels_(timedTexels) {}

    void setAppearance(const Appearance& appearance);

    RecordRing& records() { return table_; }
    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] const dmat4& transform() const { return transform_; }
    [[nodiscard]] const dmat4& previousTransform() const { return previousTransform_; }

private:
    /// Called after the clock has advanced by `seconds`, and the node from `previousTransform()` to `transform()`.
    virtual Status step(double seconds) = 0;
    virtual void start() = 0;

    RecordRing table_;
    uint32_t timedTexels_;
    double now_ = 0;
    dmat4 transform_{1};
    dmat4 previousTransform_{1};
    bool hasPreviousTransform_ = true;
    bool isPlaying_ = false;
};

} // namespace fwgl::effects
