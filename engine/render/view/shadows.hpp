#pragma once

#include "render/view/camera_matrices.hpp"
#include "render/view/pass_builder.hpp"

namespace fwgl {

/// Fits shadow maps to the camera's view, and builds a depth pass for each.
class ShadowBuilder {
public:
    /// `frame.pass` must be set. All arguments must outlive the calls to `add`.
    void start(World& world, Slot scene, const CameraMatrices& cameraMatrices, Frame& frame);
    /// Allocates the light's shadow maps, and records them in `row`. When all layers are full, it casts no shadows.
    Status add(const Light& light, LightRow& row);

private:
    [[nodiscard]] Box boundsIn(const dmat4& fromEye) const;
    Status addCascades(LightRow& row);
    Status addPointOrSpot(const Light& light, LightRow& row);
    Status addMap(const dmat4& toClip, double width, bool isWholeLayer);

    World* world_ = nullptr;
    Slot scene_ = 0;
    const CameraMatrices* cameraMatrices_ = nullptr;
    Frame* frame_ = nullptr;
    uint32_t quadrants_ = 0; ///< The layer quadrants used so far.
    std::vector<std::unique_ptr<PassBuilder>> builders_;
};

} // namespace fwgl
