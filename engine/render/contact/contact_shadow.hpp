// A contact shadow approximates the ambient occlusion of the ground, in a texture that is kept until something moves.
//
//  1. Two depth maps give, for each point of the ground, the heights of the lowest and the highest surface over it.
//  2. Those are sorted into four layers. The first holds only what nearly touches the ground, and the last everything.
//  3. Each layer is blurred in proportion to its height, as the penumbra of a wide light grows with distance.
//  4. The layers are composited, and the result is drawn on the ground.
//
// shaders/contact and render/software/contact_shadow.cpp do these steps.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

struct ContactShadow {
    static constexpr uint32_t maxSide = 512;
    /// The depth maps have this many texels for each of the texture's, each way.
    static constexpr uint32_t supersampling = 2;
    /// How dark each layer is by itself.
    static constexpr std::array<float, 4> layerOpacities = {0.7F, 0.6F, 0.55F, 0.55F};
    /// Glass shows this much of it, since light gets in through the glass too. A vase's foot would otherwise be black.
    static constexpr float seenThroughGlass = 0.35F;

    /// These share a viewport, in which +X is to the right and -Z is up.
    ShadowPass undersides;
    ShadowPass tops;
    glm::uvec2 size{0};
    Stamp changed = 0; ///< A texture that was drawn after this is still valid.

    /// Heights are in the units of the depth maps. An underside's is its depth, and a top's is 1 less its depth.
    float ground = 0;
    /// There is no shadow where the top is lower than this, which is beyond the edge of a floor.
    float floor = -1;
    /// By layer: the height of an underside that counts for a quarter, and the height that a top needs to count fully.
    vec4 reaches{0};
    vec4 fullHeights{0};
    /// By layer: the texels between the taps of a binomial filter of 9, which blurs that layer and all later ones.
    vec4 tapSpacings{0};

    /// From the texture's coordinates, as x and y, to eye space.
    dmat4 toEye{1};
    float opacity = 0;
};

} // namespace fwgl
