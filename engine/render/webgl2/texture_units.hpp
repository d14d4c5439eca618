#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <utility>

namespace fwgl::webgl2 {

/// Texture units, named as the shaders name their samplers.
enum Unit : uint8_t { rowsUnit, matricesUnit, looksUnit, lightsUnit, materialsUnit, mappingsUnit, imageUnit };

/// What one context has bound, which saves most of a steady frame's calls. GL names are never used twice.
class TextureUnits {
public:
    uint32_t largestSide = 0;

    [[nodiscard]] bool holds(Unit unit, GLuint texture) const { return bound_[unit] == texture; }

    /// Binds the texture, and makes it the one that uploads go to.
    void select(Unit unit, GLuint texture) {
        if (std::exchange(active_, unit) != unit) glActiveTexture(GL_TEXTURE0 + unit);
        if (std::exchange(bound_[unit], texture) != texture) glBindTexture(GL_TEXTURE_2D, texture);
    }

private:
    std::array<GLuint, imageUnit + 1> bound_{};
    int active_ = -1;
};

} // namespace fwgl::webgl2
