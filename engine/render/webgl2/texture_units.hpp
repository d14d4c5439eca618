#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace fwgl::webgl2 {

/// Texture units. Those from `firstMapUnit` are in the order of MaterialMap, up to a custom shader's two.
enum Unit : uint8_t {
    rowsUnit,
    drawsUnit,
    matricesUnit,
    looksUnit,
    posesUnit,
    deformsUnit,
    materialsUnit,
    mappingsUnit,
    lightsUnit,
    clustersUnit,
    shadowRowsUnit,
    shadowMapsUnit,
    environmentUnit,
    imageUnit,
    firstMapUnit,
};
constexpr uint8_t firstShaderUnit = firstMapUnit + 7;
constexpr uint8_t unitCount = firstShaderUnit + 2;

/// What the shaders call them, but for an underscore.
constexpr std::string_view samplerNames =
    "rows draws matrices looks poses deforms materials mappings lights clusters shadowRows "
    "shadowMaps environment image normalMap metallicRoughnessMap occlusionMap "
    "emissiveMap layer1 layer2 layerMask";

/// What one context has bound, which saves most of a steady frame's calls. GL names are never used twice.
class TextureUnits {
public:
    uint32_t largestSide = 0;

    [[nodiscard]] bool holds(uint32_t unit, GLuint texture) const { return bound_[unit] == texture; }

    /// Binds the texture, and makes it the one that uploads go to.
    void select(uint32_t unit, GLuint texture) {
        if (std::exchange(active_, unit) != unit) glActiveTexture(GL_TEXTURE0 + unit);
        if (std::exchange(bound_[unit], texture) != texture)
            glBindTexture(unit == shadowMapsUnit ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, texture);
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
