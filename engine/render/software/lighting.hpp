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

/// One light as it arrives at a point, after its attenuation and its shadow.
struct IncidentLight {
    vec3 direction{0};
    vec3 diffuse{0};
    vec3 specular{0};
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

    /// Nothing if the light does not reach the point, or is a hemisphere.
    [[nodiscard]] std::optional<IncidentLight> incidentLight(uint32_t index, const ShadingPoint& point) const;
    [[nodiscard]] vec3 hemisphereLight(const vec3& normal) const;
    /// These two are black if there is no environment.
    [[nodiscard]] vec3 irradiance(const vec3& normal) const;
    [[nodiscard]] vec3 prefilteredRadiance(const vec3& direction, float roughness) const;

    /// For the classic models. It sums all lights, without clusters.
    [[nodiscard]] ReflectedLight directLighting(const MaterialRow& material, const ShadingPoint& point) const;
    /// The colour before tone mapping. `ao` is the ambient occlusion factor, which scales indirect light.
    [[nodiscard]] vec3 shadeClassic(const MaterialRow& material, const ReflectedLight& light, const vec3& normal,
                                    float ao) const;

    /// The fraction that is blocked of the light that casts shadows.
    [[nodiscard]] float shadowCoverage(ShadingPoint point) const;

    /// From linear light after exposure to linear display values.
    [[nodiscard]] vec3 toneCurve(vec3 light) const;
    /// From linear light to the display's sRGB.
    [[nodiscard]] vec3 toneMap(const vec3& light) const;
    /// The light, after exposure, of a surface with this display colour: see shaders/physical/radiance.glsl. `exposed`
    /// is what was tone mapped to make it, or black.
    [[nodiscard]] vec3 radianceOf(const vec3& color, const vec3& exposed) const;
    /// From 0 for none to 1.
    [[nodiscard]] float fogFactor(const vec3& position) const;
    /// The colour is premultiplied by `alpha`.
    [[nodiscard]] vec3 applyFog(const vec3& color, float alpha, const vec3& position) const;

private:
    const Frame* frame_;
    const EnvironmentMap* environment_;
    std::span<const Framebuffer> shadowMaps_;
};

} // namespace fwgl::software
