// Reads the lists of points that describe a shape: `0 0, 1 0, 1 1`, SVG's `0,0 1,0 1,1`, or `(0, 0) (1, 0) (1, 1)`.
#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::procedural {

/// Points of `width` numbers, 2 or 3. With 2, z is 0.
Result<Buffer<dvec3>> parsePoints(std::string_view text, size_t width);

/// Removes the first of several lists from `text`, and returns it. A list ends at a semicolon, or at a second closing
/// bracket in a row.
std::string_view takeList(std::string_view& text);

/// Drops each point that repeats the one before it, and for a loop, a last one that repeats the first.
void dropRepeats(Buffer<dvec3>& points, bool isClosed);

} // namespace fwgl::procedural
