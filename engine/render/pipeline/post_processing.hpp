// What the main module knows of the part `post`: bloom, ambient occlusion, depth of field and users' post effects.
// Until that has been downloaded, scenes are drawn without them.
#pragma once

#include "render/pipeline/pipeline.hpp"

namespace fwgl {

struct ViewSettings;

struct PostProcessing {
    /// Sets the frame's `effects`, and updates its `changed` for them.
    void (*describe)(World& world, const ViewSettings& viewSettings, Stamp timeChanged, Frame& frame);
    /// Adds the passes that come before a picture's opaque pass, which it is given.
    Status (*addPassesBefore)(const World& world, Picture& picture, const RenderPass& opaque,
                              Buffer<RenderPass>& passes);
    /// Adds those that take the place of its resolve pass, if its effects `needCompositing`.
    Status (*addPassesAfter)(Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes);
    /// The chunks of a Screen::effect's fragment shader.
    std::string (*effectShader)(const SurfaceKey& key);
    /// The chunks for a surface whose lighting `hasOcclusion`, or `writesGlow`.
    std::string (*occlusionShader)();
    const char* glowShader;
};

/// Null until the part has registered.
extern const PostProcessing* postProcessing;

} // namespace fwgl
