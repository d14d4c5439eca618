// Samples a material's maps, and applies its features, as shaders/maps.glsl and the chunks of the features do.
#pragma once

#include "render/pipeline/material_features.hpp"
#include "render/software/fragment.hpp"
#include "render/software/pbr.hpp"
#include "render/software/texture_cache.hpp"

namespace fwgl::software {

struct TextureBinding {
    const MipChain* image = nullptr;
    SamplerState sampling;
};

TextureFootprint footprintOf(const TextureRow& mapping, const Fragment& fragment);

class MaterialMaps {
public:
    /// With `isLinear`, colour maps are decoded from sRGB.
    Status bind(const Assets& assets, const Material& material, bool isLinear, TextureCache& images);

    [[nodiscard]] const Material& material() const { return *material_; }
    [[nodiscard]] bool has(MaterialMap map) const { return rowOf(map).state > 0; }
    /// White, for a map that it does not have.
    [[nodiscard]] vec4 at(MaterialMap map, const Fragment& fragment) const;

    [[nodiscard]] vec3 applyLayers(vec3 color, const Fragment& fragment) const;
    /// The normal map, and then the bump map. The normal is that of the front.
    [[nodiscard]] vec3 applyNormalMaps(vec3 normal, const Fragment& fragment) const;
    /// For a material that Material::isPhysical.
    void applyExtensions(PbrSurface& surface, const Fragment& fragment) const;

private:
    [[nodiscard]] const MapRow& rowOf(MaterialMap map) const { return rows_[static_cast<size_t>(map)]; }
    [[nodiscard]] mat3 tangentFrame(MaterialMap map, const vec3& normal, const Fragment& fragment) const;
    [[nodiscard]] vec3 mappedNormal(MaterialMap map, const vec3& normal, const vec3& tangentNormal,
                                    const Fragment& fragment) const;
    [[nodiscard]] vec3 bumpNormal(const Fragment& fragment) const;

    const Material* material_ = nullptr;
    std::array<TextureBinding, materialMapCount> maps_;
    std::array<MapRow, materialMapCount> rows_;
};

} // namespace fwgl::software
