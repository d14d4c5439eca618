#pragma once

#include "render/webgl2/post_backend.hpp"

namespace fwgl::webgl2 {

/// What the part registers as `beginPostPass`.
Status beginPassWithEffects(const PhysicalBackend::Context& context, const Assets& assets, const Picture& picture,
                            const RenderPass& pass, DrawBuffers& buffers, std::shared_ptr<PostTargets>& targets);

} // namespace fwgl::webgl2
