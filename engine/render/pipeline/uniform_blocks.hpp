// The two uniform blocks that every draw of a frame reads.
#pragma once

#include "render/pipeline/shader_key.hpp"

namespace fwgl {

/// How a pass maps eye space to clip space, beyond OpenGL's usual way.
struct ClipConvention {
    bool isZeroToOne = false; ///< Clip z runs from 0 to w, and not from -w.
    bool isReversed = false;  ///< The near plane is at depth 1. With a float depth buffer, precision is then even.
    bool flipsY = false;      ///< For a picture that becomes an image, whose top row comes first.
    vec2 jitter{0};           ///< Moves the picture, in NDC.

    [[nodiscard]] dmat4 apply(dmat4 projection) const;
};

/// shaders/frame.glsl has the same layout.
struct FrameBlock {
    FrameUniforms constants;
    mat4 projection{1};
    vec3 linearAmbient{0};
    uint32_t firstListed = 0; ///< The light list runs from here to `unclustered`.
    vec2 nearPlane{1};        ///< A point is beyond it if its clip z and w have a positive dot product with this.
    float farDepth = 1;       ///< In NDC.
    float flipY = 1;
    /// For turning a sampling pattern while a still picture is refined: a cosine, a sine, and the fraction of a turn.
    vec4 refinement{1, 0, 0, 0};
    std::array<LightRow, maxFittedLights> lights; ///< By slot.
};

struct UniformBlocks {
    static constexpr size_t maxShadowRows = maxFittedLights + maxShadowedLights;

    FrameBlock frame;
    /// By slot, and then by the light's index, for the light list. Empty if the key has no shadows.
    Buffer<ShadowRow> shadows;

    /// The key need not be the frame's own. A light that it has no room for is then left out.
    [[nodiscard]] bool fill(const Frame& source, const LightingKey& key, const ClipConvention& clip);
};
static_assert(UniformBlocks::maxShadowRows * sizeof(ShadowRow) <= 16384, "The smallest limit that WebGL2 allows");

} // namespace fwgl
