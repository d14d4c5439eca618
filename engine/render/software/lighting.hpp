// The formulas of docs/lighting.md, which shaders/ follows too.
#pragma once

#include "core/color_space.hpp"
#include "render/frame.hpp"
#include "render/software/framebuffer.hpp"

namespace fwgl::software {

/// A surface point, in eye space.
struct ShadingPoint {
    vec3 position{0};
    vec3 normal{0};
    vec3 geometryNormal{0}; ///< Before normal mapping.
    bool receivesShadow = false;
    float normalVariation = 0; ///< Across the pixel. Added to roughness, for specular anti-aliasing.
};

struct ReflectedLight {
    vec3 diffuse{0};
    vec3 specular{0};
    vec3 hemisphere{0}; ///< From hemisphere lights.
};

inline ShadingModel modelOf(const MaterialRow& material) {
    return static_cast<ShadingModel>(static_cast<uint32_t>(material.flags) >> 3 & 7U);
}

class Lighting {
public:
    /// `shadowMaps` has one for each of the frame's shadows, or none at all.
    Lighting(const Assets& assets, const Frame& frame, std::span<const Framebuffer> shadowMaps);

    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] vec3 viewDirection(const vec3& position) const;

    /// Sums all lights, without clusters. For `pbr`, `material.specular` is F0, and `material.shininess` the roughness.
    [[nodiscard]] ReflectedLight directLighting(const MaterialRow& material, const ShadingPoint& point) const;

    /// These return the display colour. `ao` is the ambient occlusion factor, which scales indirect light.
    [[nodiscard]] vec3 shadeClassic(const MaterialRow& material, const ReflectedLight& light, const vec3& normal,
                                    float ao) const;
    [[nodiscard]] vec3 shadePbr(MaterialRow material, const ShadingPoint& point, float ao) const;
    [[nodiscard]] vec3 toneMap(vec3 light) const;
    [[nodiscard]] vec3 applyFog(const vec3& color, const vec3& position) const;

private:
    [[nodiscard]] vec3 irradiance(const vec3& normal) const;
    [[nodiscard]] vec3 prefilteredRadiance(const vec3& direction, float roughness) const;

    const Frame* frame_;
    const EnvironmentMap* environment_;
    std::span<const Framebuffer> shadowMaps_;
};

} // namespace fwgl::software
