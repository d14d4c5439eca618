#pragma once

#include "render/software/framebuffer.hpp"

namespace fwgl::software {

/// What glass shows: a mipmapped copy of the picture's radiance so far, linear and premultiplied.
class Backdrop {
public:
    Status refresh(const Framebuffer& picture);

    /// `uv` is from the top left. It is filtered as in shaders/physical/transmission.glsl.
    [[nodiscard]] vec4 sample(const vec2& uv, float lod) const;

private:
    struct Level {
        glm::ivec2 size{0};
        size_t start = 0;
    };

    [[nodiscard]] vec4 bilinear(const Level& level, const vec2& uv) const;
    [[nodiscard]] vec4 bicubic(size_t level, const vec2& uv) const;

    Buffer<Level> levels_;
    Buffer<vec4> texels_;
};

} // namespace fwgl::software
