#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::procedural {

/// A polyline along the centripetal Catmull-Rom spline through these points, the curve of web/lib/math/spline.ts. It
/// has more points where the curve bends more. No point may repeat its neighbour.
Result<Buffer<dvec3>> flattenSpline(std::span<const dvec3> points, bool isClosed);

} // namespace fwgl::procedural
