// Refraction in screen space, as in shaders/physical/transmission.glsl. Here the backdrop is the picture in 8 bits, so
// light behind glass is clipped at white.
#pragma once

#include "render/software/material_maps.hpp"

namespace fwgl::software {

/// The display colour of a point of glass, premultiplied. With no backdrop, as in SVG, glass is only translucent.
vec4 shadeGlass(const Lighting& lighting, const MipChain* backdrop, const MaterialMaps& maps, const PbrSurface& surface,
                const Fragment& fragment);

} // namespace fwgl::software
