#include "render/software/glass.hpp"

#include "render/physical/absorption.hpp"
#include "render/software/brdf.hpp"

namespace fwgl::software {
namespace {

/// Linear, and premultiplied.
vec4 refractedBackdrop(const Lighting& lighting, const MipChain& backdrop, const PbrSurface& s, float thickness,
                       float ior) {
    const vec3 ray = glm::refract(-lighting.viewDirection(s.point.position), s.point.normal, 1 / ior);
    const dvec4 clip = lighting.frame().pass->projection * dvec4(s.point.position + (ray * thickness), 1);
    const vec2 uv = (dvec2(clip.x, -clip.y) / clip.w * 0.5) + 0.5;
    const vec2 size = backdrop.size();
    const float blur = std::pow(size.x, s.roughness * std::clamp((ior * 2) - 2, 0.0F, 1.0F));
    // Four samples, a level's texel apart, hide its blocks.
    const vec2 reach = std::min(blur - 1, blur / 2) / size;
    vec4 sum(0);
    for (const vec2& corner : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)}) {
        const vec4 texel = backdrop.sample({uv + (corner * reach), {blur / size.x, 0}}, {Wrap::clamp, Wrap::clamp});
        // A MipChain takes colour to be premultiplied in linear space, and the picture's is in sRGB.
        const vec3 straight =
            texel.a < 1 ? toLinear(toSrgb(vec3(texel) * texel.a) / std::max(texel.a, 1e-4F)) : vec3(texel);
        sum += vec4(glm::min(straight, 1.0F) * texel.a, texel.a) / 4.0F;
    }
    return sum;
}

} // namespace

vec4 shadeGlass(const Lighting& lighting, const MipChain* backdrop, const MaterialMaps& maps, const PbrSurface& surface,
                const Fragment& fragment) {
    const Material& material = maps.material();
    const float thickness = static_cast<float>(material.thickness) * maps.at(MaterialMap::thickness, fragment).g *
                            fragment.at.thicknessScale;
    const auto ior = static_cast<float>(material.ior);
    vec4 behind = backdrop ? refractedBackdrop(lighting, *backdrop, surface, thickness, ior) : vec4(0);
    if (const float spread = (ior - 1) * 0.025F * static_cast<float>(material.dispersion);
        backdrop && spread * thickness > 0) {
        behind.r = refractedBackdrop(lighting, *backdrop, surface, thickness, std::max(ior - spread, 1.0F)).r;
        behind.b = refractedBackdrop(lighting, *backdrop, surface, thickness, ior + spread).b;
    }
    const PbrLight light = shadePbr(lighting, surface);
    const vec3 passed = light.transmittance * glm::exp(-physical::absorptionOf(material) * thickness);

    // The backdrop has been through the tone curve already, so what the curve takes from it again is given back.
    const vec3 exposed = light.reflected * lighting.frame().constants.exposure;
    const vec3 through = passed * vec3(behind);
    const vec3 color =
        glm::clamp(lighting.toneCurve(exposed + through) + through - lighting.toneCurve(through), 0.0F, 1.0F);
    // Alpha is chosen to be exact on a white page, and for colourless glass on a black one too.
    const vec3 overWhite = toSrgb(glm::min(color + (passed * (1 - behind.a)), 1.0F));
    const float seeThrough = -largestOf(toSrgb(color) - overWhite);
    return {overWhite - seeThrough, 1 - seeThrough};
}

} // namespace fwgl::software
