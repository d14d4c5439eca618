// The share of one Renderer's work that is in the parts `transparency` and `outline`.
#pragma once

#include "render/webgl2/pass_drawer.hpp"

namespace fwgl::webgl2 {

/// Textures that a context's pictures take turns at. Each type is defined in its part.
struct PartTargets {
    std::shared_ptr<struct DepthLayers> depthLayers;
    std::shared_ptr<struct OutlineTargets> outline;
};

struct PartPass {
    PhysicalBackend::Context context;
    PassDrawer* drawer;
    GpuDrawList* list;
    DrawBuffers* buffers; ///< The picture's.
    PartTargets* targets;
    bool submits;

    using Run = Status (*)(const PartPass& with, const World& world, const Picture& picture, const RenderPass& pass);
    /// For passes of the types `peel` and `outline`. Each is null until its part has registered.
    static Status (*runPeel)(const PartPass&, const World&, const Picture&, const RenderPass&);
    static Status (*runOutline)(const PartPass&, const World&, const Picture&, const RenderPass&);
};

} // namespace fwgl::webgl2
