#pragma once

#include <limits>

#include "core/math.hpp"

namespace fwgl {

/// An axis-aligned bounding box (AABB). It starts empty.
struct Box {
    dvec3 min{std::numeric_limits<double>::infinity()};
    dvec3 max{-std::numeric_limits<double>::infinity()};

    void add(const dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    /// Bits 0 to 2 choose the high side of x, y and z.
    [[nodiscard]] dvec3 corner(int bits) const {
        return {(bits & 1) != 0 ? max.x : min.x, (bits & 2) != 0 ? max.y : min.y, (bits & 4) != 0 ? max.z : min.z};
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] dvec3 center() const { return (min + max) / 2.0; }
    [[nodiscard]] dvec3 halfSize() const { return (max - min) / 2.0; }
};

} // namespace fwgl
