#pragma once

#include <optional>

#include "render/pipeline/material_features.hpp"
#include "render/software/lighting.hpp"
#include "render/software/texture_cache.hpp"

namespace fwgl::software {

/// What is interpolated across a triangle, in eye space. It must hold only floats, since `add` treats it as an array.
struct Varyings {
    vec3 position{0};
    vec3 normal{0};
    vec4 color{0};
    vec4 uvs{0}; ///< Both sets.
    vec4 tangent{0};
    vec3 localNormal{0};
    vec3 diffuseLight{0}; ///< These two are for Gouraud shading.
    vec3 specularLight{0};

    void add(const Varyings& other, float weight);
};

/// One pixel of a surface.
struct Fragment {
    Varyings at;
    /// Screen-space derivatives, along x and along y.
    std::array<vec3, 2> positionDerivatives{};
    std::array<vec3, 2> normalDerivatives{};
    std::array<vec4, 2> uvDerivatives{};
    vec3 faceNormal{0}; ///< On the side that is seen.
    bool isFront = true;
};

/// Shades the objects of one batch, as shaders/fragment.glsl does.
class SurfaceShader {
public:
    SurfaceShader(const Assets& assets, const Lighting& lighting, TextureCache& images)
        : assets_(&assets), lighting_(&lighting), images_(&images) {}

    Status useBatch(const BatchKey& key);
    void useObject(const InstanceData& instance);

    [[nodiscard]] const BatchKey& key() const { return *key_; }
    [[nodiscard]] const Frame& frame() const { return lighting_->frame(); }
    [[nodiscard]] bool needsDerivatives() const {
        return key_->image != 0 || key_->material != 0 || key_->family == ShaderFamily::pbr;
    }

    /// Converts the vertex colour to linear for PBR, and lights the vertex for Gouraud shading.
    void shadeVertex(Varyings& vertex) const;
    /// Premultiplied, or nothing if the alpha test discards the fragment.
    [[nodiscard]] std::optional<vec4> shade(const Fragment& fragment) const;
    [[nodiscard]] bool castsShadow(const Fragment& fragment) const;

private:
    struct TextureBinding {
        const MipChain* image = nullptr;
        SamplerState sampling;
    };

    Status bind(size_t map, Slot texture);
    [[nodiscard]] const MapRow& rowOf(MaterialMap map) const { return rows_[static_cast<size_t>(map)]; }
    [[nodiscard]] const Material& mappedMaterial() const { return assets_->materials[key_->material]; }
    [[nodiscard]] vec4 baseColorAt(const Fragment& fragment) const;
    /// The final alpha, given the base colour's. Nothing if the alpha test fails.
    [[nodiscard]] std::optional<float> alphaOf(float base) const;
    [[nodiscard]] vec4 mapAt(MaterialMap map, const Fragment& fragment) const;
    [[nodiscard]] vec3 applyLayers(vec3 color, const Fragment& fragment) const;
    [[nodiscard]] vec3 applyNormalMap(const vec3& normal, const Fragment& fragment) const;

    const Assets* assets_;
    const Lighting* lighting_;
    TextureCache* images_;
    const BatchKey* key_ = nullptr;
    TextureBinding baseTexture_;
    std::array<TextureBinding, materialMapCount> maps_;
    std::array<MapRow, materialMapCount> rows_;
    TextureRow mapping_;
    MaterialRow material_;
    vec3 color_{1};
    float objectAlpha_ = 1;
};

} // namespace fwgl::software
