#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

namespace fwgl {

/// The polygon's normal, with a length of twice its area. The polygon need not be planar or convex.
dvec3 polygonAreaVector(std::span<const dvec3> corners);

/// Triangles, as triples of corner numbers, that cover exactly the polygon and keep its winding.
void triangulate(std::span<const dvec3> corners, std::vector<uint32_t>& triangles);

} // namespace fwgl
