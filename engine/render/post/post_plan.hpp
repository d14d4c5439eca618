// The passes of a picture's effects, and the images between them. It knows no graphics API.
//
//     depth prepass -> GTAO -> blur -> blur          at half resolution; opaque surfaces read the result as they are
//     lit opaque, sky and blended passes                 write the display's colour as ever, and a second target: the
//     glow capture -+-> glow -> bloom's mip chain ---+
//              +-> colour, depth -> bokeh ------+-> composite -> users' effects -> output
//
// Surfaces are still tone mapped one by one and before MSAA's resolve. So edges stay smooth however bright they are,
// and a pixel that no effect reaches keeps its exact colour.
#pragma once

#include "render/pipeline/pipeline.hpp"

namespace fwgl {
namespace post {

/// Each has a chunk in shaders/post.
enum class Effect : uint8_t {
    gtao,
    occlusionBlur,
    bloomDown,
    bloomUp,
    bokehPrefilter,
    bokehCircle,
    bokehTiles,
    bokehGather,
    composite,
    user
};

/// What a SurfaceKey holds for a Screen::effect. Its inputs take the samplers of a material's first maps.
struct EffectKey {
    Effect effect = Effect::composite;
    uint32_t variant = 0; ///< The chunk says what it means.
    uint32_t inputCount = 0;

    [[nodiscard]] SurfaceKey pack() const {
        return {.maps = (1U << inputCount) - 1,
                .features = static_cast<uint32_t>(effect) | (variant << 8),
                .screen = Screen::effect};
    }
    static EffectKey of(const SurfaceKey& key) {
        return {static_cast<Effect>(key.features & 255), key.features >> 8,
                static_cast<uint32_t>(std::popcount(key.maps))};
    }
};

enum class Format : uint8_t {
    bytes, ///< RGBA8.
    depth,
    glow,  ///< Linear light, from 0 to `glowRange`.
    light, ///< Linear light: half floats, or on a device without them, sRGB bytes from 0 to the image's `range`.
};

/// shaders/post/glow.glsl has it too.
constexpr float glowRange = 16;

struct ImageShape {
    glm::uvec2 size{0};
    Format format = Format::bytes;
    float range = 1;

    bool operator==(const ImageShape&) const = default;
};

/// An image's position in PostPlan::images. 0 is none, or for an output, the picture's own.
using ImageId = uint32_t;

/// A draw into one image. That of the depth prepass has only an output.
struct Step {
    ImageId output = 0;
    std::array<ImageId, 7> inputs{};
    vec4 parameters{0};
    vec2 weights{1}; ///< Of the light in the first two inputs.
};

Status addPassesBefore(const World& world, Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes);
Status addPassesAfter(Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes);

} // namespace post

struct PostPlan {
    Buffer<post::ImageShape> images;
    Buffer<post::Step> steps;
    post::ImageId occlusion = 0;
    /// What the capture pass fills.
    post::ImageId color = 0;
    post::ImageId glow = 0;
    post::ImageId depth = 0;
    bool needsDepth = false;

    DrawGroups depthGroups;
    Buffer<DrawGroup> occluders;
};

} // namespace fwgl
