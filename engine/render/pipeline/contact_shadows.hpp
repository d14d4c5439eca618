// What the main module knows of the part `contact-shadow`. Until that has been downloaded, scenes are drawn without
// one. render/contact/contact_shadow.hpp says how it works.
#pragma once

#include "render/pipeline/pipeline.hpp"
#include "render/view/camera_matrices.hpp"

namespace fwgl {

/// Defined in the part.
class ContactShadowFitter;

struct ContactShadows {
    /// Sets the frame's `contactShadow`, and advances its `changed` if need be. `fitter` is what a view keeps for this.
    Status (*fit)(World& world, Slot scene, const CameraMatrices& camera, std::shared_ptr<ContactShadowFitter>& fitter,
                  Frame& frame);
    /// Adds the passes that draw the shadow's texture, if that is out of date. `pass` has their type and picture.
    bool (*addTexturePasses)(const World& world, Picture& picture, RenderPass pass, Buffer<RenderPass>& passes);
    /// For Screen::contactTexture and Screen::contactGround.
    const char* textureShader;
    const char* groundShader;
};

/// Null until the part has registered.
extern const ContactShadows* contactShadows;

} // namespace fwgl
