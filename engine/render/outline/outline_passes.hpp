// The passes of an OutlineList. One for each style follows the opaque pass, while the depth buffer holds only what
// hides an outline. A last one, with no draws, follows the picture's resolve or its effects.
#pragma once

#include "render/pipeline/outlines.hpp"

namespace fwgl {

/// What the part registers as `outlines`.
const Outlines& outlineHooks();

} // namespace fwgl
