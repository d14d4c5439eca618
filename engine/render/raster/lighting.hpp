// The formulas of docs/lighting.md, which shaders/ follows too.
#pragma once

#include "core/color_space.hpp"
#include "render/frame.hpp"
#include "render/raster/samples.hpp"

namespace fwgl::raster {

/// A point of a surface, in the eye's coordinates.
struct Spot {
    vec3 position{0};
    vec3 normal{0};
    vec3 plainNormal{0}; ///< Before any map bends it.
    bool receivesShadow = false;
    float turn = 0; ///< How far that normal moves across the pixel, which widens a PBR highlight.
};

struct Gathered {
    vec3 diffuse{0};
    vec3 specular{0};
    vec3 around{0}; ///< From hemispheres.
};

inline Shading modelOf(const MaterialRow& finish) {
    return static_cast<Shading>(static_cast<uint32_t>(finish.flags) >> 3 & 7U);
}

class Lighting {
public:
    /// `shadowMaps` has one for each of the frame's shadows, or none at all.
    Lighting(const Assets& assets, const Frame& frame, std::span<const Samples> shadowMaps);

    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] vec3 wayToEye(const vec3& position) const;

    /// Every light is tried, with no clusters. For `pbr`, `finish.specular` is the reflectance head on, and
    /// `finish.shininess` the roughness.
    [[nodiscard]] Gathered gather(const MaterialRow& finish, const Spot& spot) const;

    /// These give the screen's colour. `open` is what occlusion leaves of the light from all around.
    [[nodiscard]] vec3 classic(const MaterialRow& finish, const Gathered& light, const vec3& normal, float open) const;
    [[nodiscard]] vec3 physical(MaterialRow finish, const Spot& spot, float open) const;
    [[nodiscard]] vec3 develop(vec3 light) const;
    [[nodiscard]] vec3 fogged(const vec3& color, const vec3& position) const;

private:
    [[nodiscard]] float unshadowed(const LightRow& light, const Spot& spot) const;
    [[nodiscard]] vec3 irradiance(const vec3& normal) const;
    [[nodiscard]] vec3 reflection(const vec3& way, float roughness) const;

    const Frame* frame_;
    const Environment* environment_;
    std::span<const Samples> shadowMaps_;
};

} // namespace fwgl::raster
