#pragma once

#include <optional>

#include "render/pipeline/physical_materials.hpp"
#include "render/software/backdrop.hpp"
#include "render/software/material_maps.hpp"
#include "render/view/dashes.hpp"

namespace fwgl::software {

/// Shades the objects of one batch, as shaders/fragment.glsl does.
class SurfaceShader {
public:
    SurfaceShader(const Assets& assets, const Lighting& lighting, TextureCache& images)
        : assets_(&assets), lighting_(&lighting), images_(&images) {}

    Status useBatch(const BatchKey& key);
    void useObject(const InstanceData& instance);

    [[nodiscard]] const BatchKey& key() const { return *key_; }
    [[nodiscard]] bool isGlass() const { return isPhysical_ && maps_.material().isGlass(); }
    [[nodiscard]] const Frame& frame() const { return lighting_->frame(); }
    [[nodiscard]] bool needsDerivatives() const {
        return key_->image != 0 || key_->material != 0 || key_->family == ShaderFamily::pbr ||
               key_->drawMode == DrawMode::label;
    }

    /// Converts the vertex colour to linear for PBR, and lights the vertex for Gouraud shading.
    void shadeVertex(Varyings& vertex) const;
    /// Premultiplied, or nothing if the alpha test discards the fragment.
    [[nodiscard]] std::optional<Shaded> shade(const Fragment& fragment) const;
    [[nodiscard]] bool castsShadow(const Fragment& fragment) const;
    /// As shaders/outline/outline-mask.glsl decides.
    [[nodiscard]] bool isOutlined(const Fragment& fragment) const;

    /// What glass shows: a copy of the picture so far.
    const Backdrop* backdrop = nullptr;
    const LabelStore* labels = nullptr;
    /// Those of the line that is being drawn, if the key `isDashed`.
    SegmentDashes dashes;

private:
    [[nodiscard]] vec4 baseColorAt(const Fragment& fragment) const;
    /// The final alpha, given the base colour's. Nothing if the alpha test fails.
    [[nodiscard]] std::optional<float> alphaOf(float base) const;
    /// Unless it is glass, these two give as radiance only what was tone mapped.
    [[nodiscard]] Shaded toneMapped(const vec3& light) const;
    [[nodiscard]] Shaded shadePhysically(PbrSurface surface, const Fragment& fragment) const;
    /// Adds fog, completes the radiance, and multiplies by alpha.
    [[nodiscard]] Shaded finish(Shaded shown, const vec3& position, float alpha) const;

    const Assets* assets_;
    const Lighting* lighting_;
    TextureCache* images_;
    const BatchKey* key_ = nullptr;
    TextureBinding baseTexture_;
    MaterialMaps maps_; ///< If the key has a material.
    bool isPhysical_ = false;
    TextureRow mapping_;
    MaterialRow material_;
    vec3 color_{1};
    vec3 textureTint_{1};
    float objectAlpha_ = 1;
};

} // namespace fwgl::software
