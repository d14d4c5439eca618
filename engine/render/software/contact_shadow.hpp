// The steps of render/contact/contact_shadow.hpp, as shaders/contact does them.
#pragma once

#include "render/contact/contact_shadow.hpp"
#include "render/software/lighting.hpp"

namespace fwgl::software {

/// Blends the frame's contact shadow over the picture, given its two depth maps.
Status drawContactShadow(const Lighting& lighting, const Framebuffer& undersides, const Framebuffer& tops,
                         Framebuffer& picture);

} // namespace fwgl::software
