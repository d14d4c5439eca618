// One array texture for the maps of a material that has more than a shader has samplers.
#pragma once

#include "render/webgl2/physical_backend.hpp"

namespace fwgl::webgl2 {

class MapArray {
public:
    /// Draws each of `maps` into a layer, unless they are as they were. Drawing serves compressed textures too.
    Status update(const PhysicalBackend::Context& context, const Assets& assets, const Material& material,
                  uint32_t maps);
    void bind(TextureUnits& units) { units.select(mapArrayUnit, texture_.name()); }

private:
    GlTexture texture_;
    std::array<Handle, materialMapCount> images_{}; ///< By layer.
    glm::uvec3 size_{0};
    Stamp drawn_ = 0;
};

} // namespace fwgl::webgl2
