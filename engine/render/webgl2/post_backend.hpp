// The share of a Renderer's work that is in the part `post`. See pipeline/post_processing.hpp.
#pragma once

#include "render/webgl2/physical_backend.hpp"

namespace fwgl::webgl2 {

/// One picture's textures. Defined in the part.
struct PostTargets;

/// For each pass of a picture that has effects, after an opaque pass has been cleared. It binds the pass's output and
/// inputs, and leaves the drawing to the Renderer. Null until the part has registered.
extern Status (*beginPostPass)(const PhysicalBackend::Context& context, const Assets& assets, const Picture& picture,
                               const RenderPass& pass, DrawBuffers& buffers, std::shared_ptr<PostTargets>& targets);

} // namespace fwgl::webgl2
