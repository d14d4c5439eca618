// Shadow map lookups, as shaders/shadows.glsl does them.
#pragma once

#include "render/frame.hpp"
#include "render/software/framebuffer.hpp"

namespace fwgl::software {

/// The fraction of a light that reaches a point in eye space. `maps` has one for each of the frame's shadow passes.
float shadowFactor(const Frame& frame, uint32_t light, std::span<const Framebuffer> maps, const vec3& position,
                   const vec3& normal);

} // namespace fwgl::software
