#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::procedural {

/// A vertex of a curve in the XY plane that is to be swept into a surface.
struct ContourPoint {
    dvec2 position{0};
    dvec2 normal{0};        ///< To the right of the curve's direction.
    double along = 0;       ///< As a fraction of the curve's length.
    bool continues = false; ///< It is joined to the one before.
};

/// Whether the corner between these unit directions is shaded as a sharp edge.
bool isCrease(const dvec3& before, const dvec3& after, double creaseAngle);

/// A crease is there twice, with each side's normal, and so is the start of a loop. It takes at least two points, none
/// of which repeats its neighbour.
Result<Buffer<ContourPoint>> contourThrough(std::span<const dvec3> points, bool isClosed, double creaseAngle);

} // namespace fwgl::procedural
