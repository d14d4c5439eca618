#pragma once

#include "animation/clips/curves.hpp"

namespace fwgl::animation {

/// A movement over the ground, in a node's local space: a turn about its origin, and then an offset.
struct Motion {
    dvec3 turn{0}; ///< The up axis, times the angle in degrees.
    dvec3 offset{0};

    [[nodiscard]] dquat rotation() const;
    /// This, followed by a motion from where it ends.
    [[nodiscard]] Motion then(const Motion& next) const;
    [[nodiscard]] Motion inverse() const;
    /// Adds a share of another motion of the same moment.
    void blend(const Motion& other, double weight) {
        turn += other.turn * weight;
        offset += other.offset * weight;
    }
};

/// Where a clip's root bone travels.
struct RootPath {
    dvec3 up{0, 1, 0};
    dvec3 start{0};
    /// One track: the offset from `start`, and the angle turned. It has none if the root does not travel.
    Curves curves;

    [[nodiscard]] Motion motionOf(const dvec4& key) const;
    /// The times may be in any order, and outside the clip.
    [[nodiscard]] Motion between(double from, double to, double duration, bool loops) const;
};

} // namespace fwgl::animation
