#pragma once

#include "render/frame.hpp"
#include "render/view/camera_matrices.hpp"

namespace fwgl {

/// Sets the frame's background, sky, environment map, fog, tone mapping and camera uniforms.
Status applyEnvironmentSettings(Assets& assets, const Scene& scene, const CameraMatrices& cameraMatrices, Frame& frame);

} // namespace fwgl
