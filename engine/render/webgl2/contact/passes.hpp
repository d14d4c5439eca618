#pragma once

#include "render/webgl2/contact_backend.hpp"

namespace fwgl::webgl2 {

/// What the part registers as ContactPass::run.
Status runContactPass(const ContactPass& with, const World& world, const Picture& picture, const RenderPass& pass);

} // namespace fwgl::webgl2
