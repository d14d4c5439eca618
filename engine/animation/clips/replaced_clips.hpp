#pragma once

#include <vector>

#include "scene/components/animation_interface.hpp"

namespace fwgl::animation {

/// Removes each <clip> that a later one from code has replaced, and moves the later one into its position. It parses
/// every declaration, so callers batch it. On failure nothing has changed.
Status dropReplacedClips(std::vector<ComponentDeclaration>& declarations);

} // namespace fwgl::animation
