// Finds the ground that a scene's objects stand on.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// In world space.
struct Ground {
    double level = 0;
    /// An object whose top is no higher than this lies in or under the ground, and casts no shadow on it.
    double clearance = 0;
    Box casters; ///< Around those that are higher.
    /// If the ground is an opaque floor, where a shadow must end at its edges: a height just below its surface.
    std::optional<double> floor;
};

/// Glass casts one, though it casts no shadow from a light.
bool castsContactShadow(const World& world, const Space& space, uint32_t row);
Box worldBoxOf(const PassSpace& passSpace, uint32_t row);

class GroundFinder {
public:
    Handle layers; ///< The camera's. Objects in none of them are left out.

    /// `level` is the scene's own, if it has one. With `keepsLow`, a ground that is no floor does not rise, so that
    /// whatever jumps leaves it.
    Result<Ground> find(const World& world, std::span<const PassSpace> spaces, std::optional<double> level,
                        bool keepsLow);

private:
    struct Object {
        Box box;
        const PassSpace* space = nullptr;
        uint32_t row = 0;
        bool casts = false;
        bool mayBeFloor = false;
    };

    bool gather(const World& world, std::span<const PassSpace> spaces);
    [[nodiscard]] Ground groundAt(double level) const;
    [[nodiscard]] std::optional<Ground> findFloor() const;
    Result<double> lowestPoint(const World& world, bool keepsLow);

    Buffer<Object> objects_;
    double highest_ = 0;
    double lowestPoint_ = HUGE_VAL;
    double lowestBox_ = HUGE_VAL; ///< When `lowestPoint_` was found.
};

} // namespace fwgl
