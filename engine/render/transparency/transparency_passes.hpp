// The passes that follow each DrawOrder.
//
// Depth peeling (Everitt 2001, "Interactive Order-Independent Transparency") here finds only depths: those of the
// nearest few blended fragments of each pixel, before the picture is begun. The peeled objects are then drawn once for
// each layer, far to near, straight into the picture, and each fragment is kept in exactly one of those passes. So MSAA
// and the HDR targets work as ever, and layers past the last are still blended, in the order of their objects.
#pragma once

#include "render/pipeline/transparency.hpp"

namespace fwgl {

/// What the part registers as `transparency`.
const Transparency& transparencyHooks();

} // namespace fwgl
