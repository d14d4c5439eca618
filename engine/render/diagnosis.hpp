#pragma once

#include "render/view.hpp"

namespace fwgl {

/// Says why objects cannot be seen, in a sentence for each, with a zero byte after it. `top` is the scene, or one node
/// that should be in it.
Result<std::string> diagnose(World& world, const Shot& shot, Slot top);

} // namespace fwgl
