#pragma once

#include "scene/world.hpp"

namespace fwgl::procedural {

/// Gives the world its ShapeBuilder.
void install(World& world);

} // namespace fwgl::procedural
