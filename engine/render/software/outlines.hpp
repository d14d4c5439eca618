// Draws a frame's OutlineList, as render/webgl2/outline and shaders/outline do.
#pragma once

#include "render/software/rasterizer.hpp"

namespace fwgl::software {

class OutlineOverlay {
public:
    /// `picture` has the depths of the opaque objects, and is not changed.
    Status draw(const World& world, SurfaceShader& surface, Framebuffer& picture);
    /// Blends what `draw` has drawn, if anything, over the finished picture.
    void composite(Framebuffer& picture) const;

private:
    Buffer<glm::u8vec4> colors_; ///< Premultiplied.
};

} // namespace fwgl::software
