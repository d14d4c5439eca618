#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

namespace fwgl {

/// Twice the polygon's area, in the direction that it faces. It need not be flat or convex.
dvec3 polygonArea(std::span<const dvec3> corners);

/// Triangles, as triples of corner numbers, that cover exactly the polygon and keep its winding.
void triangulate(std::span<const dvec3> corners, std::vector<uint32_t>& triangles);

} // namespace fwgl
