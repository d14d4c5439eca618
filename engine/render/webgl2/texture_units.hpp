#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <utility>

namespace fwgl::webgl2 {

/// Texture units. From `firstMapUnit` on, each program allots them to the maps that it samples.
enum Unit : uint8_t {
    rowsUnit,
    drawsUnit,
    matricesUnit,
    instancesUnit,
    posesUnit,
    deformsUnit,
    materialsUnit,
    uvTransformsUnit,
    lightsUnit,
    clustersUnit,
    shadowAtlasUnit,
    environmentUnit,
    baseTextureUnit,
    backdropUnit,
    mapArrayUnit,
    firstCustomUnit,
    secondCustomUnit,
    firstMapUnit,
};
/// WebGL2 promises this many units, of which one stage may use 16.
constexpr uint8_t unitCount = 32;

/// What one context has bound, which saves most of a steady frame's calls. GL names are never used twice.
class TextureUnits {
public:
    uint32_t maxTextureSize = 0;

    [[nodiscard]] bool holds(uint32_t unit, GLuint texture) const { return bound_[unit] == texture; }

    /// Binds the texture, and makes it the one that uploads go to.
    void select(uint32_t unit, GLuint texture) {
        if (std::exchange(active_, unit) != unit) glActiveTexture(GL_TEXTURE0 + unit);
        if (std::exchange(bound_[unit], texture) != texture)
            glBindTexture(unit == shadowAtlasUnit || unit == mapArrayUnit ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                          texture);
    }

    void setSampler(uint32_t unit, GLuint sampler) {
        if (std::exchange(samplers_[unit], sampler) != sampler) glBindSampler(unit, sampler);
    }

private:
    std::array<GLuint, unitCount> bound_{};
    std::array<GLuint, unitCount> samplers_{};
    uint32_t active_ = unitCount;
};

} // namespace fwgl::webgl2
