// glTF's material model with its extensions, as in shaders/physical/physical-shading.glsl.
#pragma once

#include "render/software/lighting.hpp"

namespace fwgl::software {

/// A material at one point, with its maps applied. Colours are linear.
struct PbrSurface {
    ShadingPoint point;
    vec3 baseColor{1};
    vec3 emissive{0};
    float metallic = 0;
    float roughness = 1;
    float ao = 1;

    vec3 dielectricF0{0.04F};
    float dielectricF90 = 1;
    float transmission = 0;
    float iridescence = 0;
    float filmIor = 1;
    float filmThickness = 0;
    float anisotropy = 0;
    vec3 bitangent{0}; ///< Across the direction in which highlights stretch.
    vec3 sheenColor{0};
    float sheenRoughness = 1;
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    vec3 clearcoatNormal{0};
};

struct PbrLight {
    vec3 reflected{0};     ///< Or emitted. It is linear, before exposure.
    vec3 transmittance{0}; ///< The fraction of the light from behind that comes through.
};

PbrLight shadePbr(const Lighting& lighting, PbrSurface surface);

} // namespace fwgl::software
