// What the main module knows of the part `outline`, which render/outline/outline_list.hpp describes. Until that has
// been downloaded, nodes are drawn without their outlines.
#pragma once

#include "render/pipeline/pipeline.hpp"

namespace fwgl {

class PassBuilder;

struct Outlines {
    /// Sets the frame's `outlines`, and advances its `changed` if need be. `list` is what a view keeps for this.
    Status (*list)(World& world, const PassBuilder& builder, std::shared_ptr<OutlineList>& list, Frame& frame);
    /// Adds to the passes of picture `index`.
    Status (*addPasses)(const World& world, Picture& picture, uint32_t index, Buffer<RenderPass>& passes);
    /// For Role::mask, and for Screen::outline.
    const char* maskShader;
    const char* strokeShader;
};

/// Null until the part has registered.
extern const Outlines* outlines;

} // namespace fwgl
