#pragma once

#include "render/frame.hpp"
#include "render/view/camera_matrices.hpp"

namespace fwgl {

/// Gives a frame its scene's background, sky, fog and tone mapping.
void applyEnvironmentSettings(const Assets& assets, const Scene& scene, const CameraMatrices& cameraMatrices,
                              Frame& frame);

/// Chooses one view's environment map: the scene's, or while that is being prefiltered, the one before it.
class EnvironmentChoice {
public:
    /// With `mayDelay` it does only a step of any prefiltering that is left.
    Status apply(Assets& assets, const Scene& scene, bool mayDelay, Frame& frame);
    [[nodiscard]] bool isDelayed() const { return isDelayed_; }

private:
    Handle wanted_;
    Stamp wantedChanged_ = 0;
    Handle shown_;
    bool isDelayed_ = false;
};

} // namespace fwgl
