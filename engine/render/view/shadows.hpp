// Fits shadow maps to the scene and the view. They are fitted in world space, so most outlast a move of the camera.
#pragma once

#include "render/view/camera_matrices.hpp"
#include "render/view/scene_bounds.hpp"
#include "render/view/shadow_maps.hpp"

namespace fwgl {

struct ShadowedLight {
    const Light* light = nullptr;
    dvec3 position{0}; ///< In world space, as is `backward`.
    dvec3 backward{0}; ///< Its +Z.
};

/// Fills in the frame's `shadowRows`, and adds their maps to `maps`, which must have been started.
Status fitShadows(std::span<const ShadowedLight> lights, const CameraMatrices& camera, const SceneBounds& bounds,
                  ShadowMapCache& maps, Frame& frame);

} // namespace fwgl
