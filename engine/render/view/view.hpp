#pragma once

#include "render/view/environment_settings.hpp"
#include "render/view/light_clusters.hpp"
#include "render/view/shadows.hpp"

namespace fwgl {

/// What to draw, from where, and at what size.
struct ViewSettings {
    Slot scene = 0;
    Slot camera = 0; ///< Or 0; see cameraMatricesOf.
    uint32_t width = 1;
    uint32_t height = 1;
    double pixelRatio = 1; ///< Device pixels per CSS pixel, the unit of lines and labels.
    uint32_t maxTextureSize = UINT32_MAX;
    bool fitsNearPlane = false; ///< For a depth buffer that is precise only near the near plane.
    bool isPaced = false;       ///< Another frame will follow, so long work can be spread over several.
    bool hasPostEffects = true; ///< False for a render target that those of the same scene will be applied over.

    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
};

/// Turns a scene into a Frame, for one canvas. It keeps the last frame, and redoes only what has changed since.
class View {
public:
    Status build(World& world, const ViewSettings& viewSettings);

    /// Valid until the world next changes.
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// Whether a paced frame lacks its scene's environment map, which is still being prefiltered.
    [[nodiscard]] bool awaitsEnvironment() const { return environment_.isDelayed(); }

private:
    Status buildFrame(World& world, const ViewSettings& viewSettings, const CameraMatrices& camera);
    Status buildShadows(World& world, const ViewSettings& viewSettings, const CameraMatrices& camera);
    Status fitNearPlane(const CameraMatrices& camera);
    void findChanges(const Assets& assets, const FrameUniforms& before);
    Status addRenderTarget(World& world, const ViewSettings& viewSettings, Slot image);
    void updateStats(const World& world, Slot scene);

    Frame frame_;
    Stamp counted_ = 0;
    PassBuilder builder_;
    std::shared_ptr<class DrawOrderer> orderer_;
    std::shared_ptr<OutlineList> outlines_;
    EnvironmentChoice environment_;
    Stamp timeChanged_ = 0;
    size_t settingsHash_ = 0;
    SceneBounds bounds_;
    Buffer<ShadowedLight> shadowed_;
    ShadowMapCache shadowMaps_;
    std::shared_ptr<class ContactShadowFitter> contactShadow_;
    LightClusters clusters_;
    std::vector<std::unique_ptr<View>> renderTargetViews_;
};

} // namespace fwgl
