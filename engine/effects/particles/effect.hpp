#pragma once

#include "core/error.hpp"
#include "effects/particles/settings.hpp"
#include "effects/particles/table.hpp"

namespace fwgl::effects {

class Emitter;

/// What follows a node, and keeps a Table for its shader.
class Effect {
public:
    Effect(const Effect&) = delete;
    Effect(Effect&&) = delete;
    Effect& operator=(const Effect&) = delete;
    Effect& operator=(Effect&&) = delete;
    virtual ~Effect() = default;

    /// From a list of its settings.
    virtual void read(std::span<const double> numbers) = 0;
    virtual Emitter* asEmitter() { return nullptr; }

    /// Where its node is now. The next `advance` takes it to have come there at an even pace.
    void put(const dmat4& place);
    Status advance(double seconds);
    /// From its beginning, unless it is playing.
    void play();
    void stop() { isPlaying_ = false; }
    /// It also forgets where its node was, so a jump leaves no streak.
    void clear();

    [[nodiscard]] bool isPlaying() const { return isPlaying_; }
    [[nodiscard]] const Table& table() const { return table_; }
    std::array<Table::Piece, 3> takeChanges() { return table_.takeChanges(static_cast<float>(now_)); }

protected:
    /// The texels of a Table's header.
    enum HeaderTexel : uint8_t { curvesAt = 1, placeAt = 2, ownAt = 5, colorsAt = 8, keysAt = 16 };

    /// The `w` of each record's first `timedTexels` is a time.
    Effect(uint32_t recordTexels, uint32_t timedTexels) : table_(recordTexels), timedTexels_(timedTexels) {}

    void show(const Appearance& appearance);

    Table& records() { return table_; }
    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] const dmat4& place() const { return place_; }
    [[nodiscard]] const dmat4& before() const { return before_; }

private:
    /// The time has just moved on by this much, and the node from `before()` to `place()`.
    virtual Status step(double seconds) = 0;
    virtual void start() = 0;

    Table table_;
    uint32_t timedTexels_;
    double now_ = 0;
    dmat4 place_{1};
    dmat4 before_{1};
    bool knowsBefore_ = true;
    bool isPlaying_ = false;
};

} // namespace fwgl::effects
