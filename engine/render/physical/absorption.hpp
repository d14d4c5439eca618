#pragma once

#include "core/color_space.hpp"
#include "scene/assets/material.hpp"

namespace fwgl::physical {

/// The Beer-Lambert coefficients of a material's volume, for each world unit.
inline vec3 absorptionOf(const Material& material) {
    if (!material.attenuationDistance) return vec3(0);
    const vec3 left = glm::max(toLinear(vec3(material.attenuationColor)), 1e-30F);
    return glm::min(-glm::log(left) / static_cast<float>(std::max(*material.attenuationDistance, 1e-20)), 1e30F);
}

} // namespace fwgl::physical
