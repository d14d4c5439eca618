// The share of one Renderer's work that is in the part `contact-shadow`. See pipeline/contact_shadows.hpp.
#pragma once

#include "render/webgl2/pass_drawer.hpp"

namespace fwgl::webgl2 {

/// Defined in the part: the textures that a context's pictures share for their work, and each picture's result.
struct ContactTargets;
struct ContactTexture;

struct ContactPass {
    PhysicalBackend::Context context;
    PassDrawer* drawer;
    GpuDrawList* list;
    std::shared_ptr<ContactTargets>* targets;
    std::shared_ptr<ContactTexture>* texture;
    bool submits;

    /// Runs a pass of the type `contactShadow`. Null until the part has registered.
    static Status (*run)(const ContactPass& with, const World& world, const Picture& picture, const RenderPass& pass);
};

} // namespace fwgl::webgl2
