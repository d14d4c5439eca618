// Nodes' clipping planes, for drawing and for rays.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// A point p is kept if dot(plane, (p, 1)) is at least 0 for each of the key's `clipPlaneCount` planes.
using ClipEquations = std::array<vec4, maxClipPlanes>;

/// In the pass's eye space.
ClipEquations clipEquationsOf(const World& world, const Pass& pass, const BatchKey& key);

/// Whether a point in world space has been cut away from the key's objects.
bool isClipped(const World& world, const BatchKey& key, const dvec3& point);

} // namespace fwgl
