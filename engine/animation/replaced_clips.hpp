#pragma once

#include <vector>

#include "scene/motion.hpp"

namespace fwgl::animation {

/// Drops each <clip> that a later one from code has replaced, which takes its place in the order. It reads them all, so
/// it is done for many at once. On failure nothing has changed.
Status dropReplacedClips(std::vector<Declaration>& declarations);

} // namespace fwgl::animation
