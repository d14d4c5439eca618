// Refraction in screen space, as in shaders/physical/transmission.glsl.
#pragma once

#include "render/software/backdrop.hpp"
#include "render/software/material_maps.hpp"

namespace fwgl::software {

/// With no backdrop, as in SVG, glass is only translucent.
Shaded shadeGlass(const Lighting& lighting, const Backdrop* backdrop, const MaterialMaps& maps,
                  const PbrSurface& surface, const Fragment& fragment);

} // namespace fwgl::software
