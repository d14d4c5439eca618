#pragma once

#include "render/view/view.hpp"

namespace fwgl {

/// Explains why objects are not visible, in one NUL-terminated sentence each. `top` is the scene, or a node that should
/// be in it.
Result<std::string> diagnose(World& world, const ViewSettings& viewSettings, Slot top);

} // namespace fwgl
