#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::procedural {

/// A polygon with holes, in the XY plane. Ring 0 is its outline, which runs anticlockwise, and the holes run clockwise.
struct Polygon {
    Buffer<dvec3> points;
    Buffer<uint32_t> ends; ///< Of each ring, in `points`.

    [[nodiscard]] uint32_t startOf(size_t ring) const { return ring > 0 ? ends[ring - 1] : 0; }
    [[nodiscard]] std::span<const dvec3> ring(size_t index) const {
        return std::span(points).subspan(startOf(index), ends[index] - startOf(index));
    }
};

/// Rings may touch, but must not cross, and each hole must be inside the outline and outside the others. An empty
/// outline gives no rings.
Result<Polygon> readPolygon(std::string_view outline, std::string_view holes);

/// Anticlockwise triangles, as indices of its points.
Result<Buffer<uint32_t>> triangulate(const Polygon& polygon);

} // namespace fwgl::procedural
