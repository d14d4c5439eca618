#include "render/software/glass.hpp"

#include "render/physical/absorption.hpp"
#include "render/software/brdf.hpp"

namespace fwgl::software {
namespace {

/// Linear, and premultiplied.
vec4 refractedBackdrop(const Lighting& lighting, const Backdrop& backdrop, const PbrSurface& s, float thickness,
                       float ior) {
    const vec3 ray = glm::refract(-lighting.viewDirection(s.point.position), s.point.normal, 1 / ior);
    const dvec4 clip = lighting.frame().pass->projection * dvec4(s.point.position + (ray * thickness), 1);
    const vec2 uv = (dvec2(clip.x, -clip.y) / clip.w * 0.5) + 0.5;
    return backdrop.sample(uv, std::log2(lighting.frame().constants.size.x) * s.roughness *
                                   std::clamp((ior * 2) - 2, 0.0F, 1.0F));
}

} // namespace

Shaded shadeGlass(const Lighting& lighting, const Backdrop* backdrop, const MaterialMaps& maps,
                  const PbrSurface& surface, const Fragment& fragment) {
    const Material& material = maps.material();
    const float thickness = static_cast<float>(material.thickness) * maps.at(MaterialMap::thickness, fragment).g *
                            fragment.at.thicknessScale;
    const auto ior = static_cast<float>(material.ior);
    vec4 behind = backdrop ? refractedBackdrop(lighting, *backdrop, surface, thickness, ior) : vec4(0);
    vec3 alphas(behind.a);
    if (const float spread = (ior - 1) * 0.025F * static_cast<float>(material.dispersion);
        backdrop && spread * thickness > 0) {
        const vec4 red = refractedBackdrop(lighting, *backdrop, surface, thickness, std::max(ior - spread, 1.0F));
        const vec4 blue = refractedBackdrop(lighting, *backdrop, surface, thickness, ior + spread);
        behind = {red.r, behind.g, blue.b, behind.a};
        alphas = {red.a, behind.a, blue.a};
    }
    const PbrLight light = shadePbr(lighting, surface);
    const vec3 passed = light.transmittance * glm::exp(-physical::absorptionOf(material) * thickness);

    // The background is not tone mapped, and may be a page, so it is added after the tone curve. Alpha is chosen to be
    // exact on a white page, and for colourless glass on a black one too.
    const Frame& frame = lighting.frame();
    const float opacity = backdrop ? frame.background.a : 0;
    const vec3 background = toLinear(glm::mix(vec3(1), vec3(frame.background), opacity));
    const vec3 exposed = (light.reflected * frame.constants.exposure) + (passed * vec3(behind));
    const vec3 uncovered = passed * glm::max(1.0F - alphas, 0.0F);
    const float neutral = -largestOf(-uncovered);
    const vec3 color = lighting.toneCurve(exposed);
    const vec3 shown = toSrgb(glm::min(color + (uncovered * background), 1.0F));
    const float seeThrough = -largestOf(toSrgb(color) - shown) * (1 - opacity);
    return {{shown - seeThrough, 1 - seeThrough}, {exposed + ((uncovered - neutral) * background), 1 - neutral}};
}

} // namespace fwgl::software
