// What the main module knows of the part `transparency`, which render/transparency/draw_order.hpp describes. Until that
// has been downloaded, blended objects are only sorted by their centres.
#pragma once

#include "render/pipeline/pipeline.hpp"

namespace fwgl {

/// Defined in the part.
class DrawOrderer;

struct Transparency {
    /// Sets the `order` of the pass's blended draws, splitting them where that differs, and the frame's `peeling`.
    /// `orderer` is what a view keeps for this.
    Status (*orderDraws)(const World& world, Pass& pass, std::shared_ptr<DrawOrderer>& orderer, Frame& frame);
    /// Rewrites the passes of picture `index` to follow those orders.
    Status (*addPasses)(const World& world, Picture& picture, uint32_t index, Buffer<RenderPass>& passes);
    /// The chunk for every Role but `mask`.
    const char* shader;
};

/// Null until the part has registered.
extern const Transparency* transparency;

} // namespace fwgl
