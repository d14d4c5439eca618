#pragma once

#include <vector>

#include "scene/components/component_store.hpp"

namespace fwgl::animation {

/// Removes each <clip> that a later one from code has replaced, and moves the later one into its position. It visits
/// every component, so callers batch it. On failure nothing has changed.
Status dropReplacedClips(std::vector<Component>& components);

} // namespace fwgl::animation
