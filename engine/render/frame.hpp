// One picture as plain data. A backend needs nothing else, and this folder knows of no backend.
#pragma once

#include <vector>

#include "scene/world.hpp"

namespace fwgl {

/// A light in the eye's coordinates, as shaders read it.
struct LightRow {
    static constexpr float directional = -1;
    static constexpr float hemisphere = -2;

    vec3 position{0};       ///< For a directional light, the way toward it, and for a hemisphere, the way up.
    float inverseRange = 0; ///< Or one of the two values above.
    vec3 diffuse{0};        ///< The colours are divided by the constant attenuation, as are the other two terms.
    float linear = 0;       ///< Negated for glTF's falloff.
    vec3 specular{0};       ///< For a hemisphere, the ground's colour.
    float quadratic = 0;
    vec4 cone{0, 0, 0, 1}; ///< Its dot product with (way to the light, 1) goes from 0 to 1 across a spot's edge.
    float firstShadow = 0; ///< A point is looked up in the first of its shadow maps that covers it.
    float shadowCount = 0;
    float shadowRadius = 0; ///< In texels.
    float shadowReach = 0;  ///< The part of a map's width that may be looked up, leaving room for that radius.
};

/// One shadow map, as shaders read it. Maps are the layers of one texture, or quarters of them.
struct ShadowRow {
    mat4 toClip{1};   ///< From the eye's coordinates.
    float texel = 0;  ///< A texel's width in the scene, where clip w is 1.
    float side = 1;   ///< As a part of the layer's.
    float corner = 0; ///< Bit 0 is the right half, and bit 1 the top.
    float layer = 0;
};

struct SpaceInFrame {
    const Space* space = nullptr;
    mat4 toEye{1};
    bool mirrored = false;
};

/// One batch of one space: `count` objects, whose rows start at `first` in Pass::rows.
struct Draw {
    uint32_t space = 0;
    uint32_t batch = 0;
    uint32_t first = 0;
    uint32_t count = 0;
};

/// What one camera or one light sees. Every pass of a frame starts from the camera's eye, so a light's `projection`
/// includes the way from there.
struct Pass {
    mat4 projection{1};
    std::vector<SpaceInFrame> spaces;
    TrackedBuffer<uint32_t> rows;
    /// Opaque draws roughly near to far, then blended ones far to near.
    Buffer<Draw> draws;
    Stamp listed = 0; ///< When the draws last changed.

    [[nodiscard]] const BatchKey& keyOf(const Draw& draw) const {
        return spaces[draw.space].space->batches[draw.batch].key;
    }
};

struct ShadowPass {
    const Pass* pass = nullptr;
    /// A lamp inside a bulb shines out of it, since it sees only backs. The sun is stopped by either side of a roof.
    bool drawsBacks = false;
    Stamp changed = 0; ///< A map that was drawn later than this is still right.
};

/// Along each of the picture's width, its height and its depth.
constexpr uint32_t clusterBins = 64;

/// What is the same for every pixel. shaders/common.glsl has the same layout.
struct Constants {
    mat4 toWorld{1}; ///< From the eye's coordinates, as is the next.
    mat4 toSky{1};
    vec3 ambient{0};
    float perspective = 1; ///< 0 for an orthographic camera.
    vec3 fogColor{0};
    uint32_t fog = 0; ///< A Fog.
    float fogNear = 0;
    float fogFar = 0;
    float fogDensity = 0;
    float time = 0;
    float exposure = 1;
    uint32_t toneMapping = 0; ///< A ToneMapping.
    float environment = 0;    ///< Its intensity, or 0 if there is none.
    float skyIntensity = 1;
    vec2 size{1};
    vec2 lensScale{1}; ///< Takes x and y, over the depth in perspective, to -1 to 1.
    float pixelRatio = 1;
    float binStart = 0; ///< A depth's bin is the square root of (depth - binStart) binScale.
    float binScale = 0;
    uint32_t isLit = 0;
    uint32_t lightCount = 0;
    uint32_t unclustered = 0;   ///< The lights before this are tried at every pixel.
    uint32_t clusterGroups = 0; ///< The rest are in groups of 128.
    float shadowSide = 1;       ///< Of a layer, in texels.
    /// The environment's light on a matte white surface, as spherical harmonics with their constants folded in.
    std::array<vec4, 9> irradiance{};
};
static_assert(sizeof(Constants) == 384);

struct FrameStats {
    double drawCalls = 0;
    double triangles = 0;
    double objects = 0;
    double culled = 0;
    double failedImages = 0; ///< Those in use, counted once for each draw.
};

struct Frame;

/// A picture that the frame shows as an image, and so must be drawn first.
struct Feed {
    Slot image = 0;
    const Frame* frame = nullptr;
};

struct Frame {
    uint32_t width = 0;
    uint32_t height = 0;
    bool antialias = true;
    vec4 background{0};
    /// Images that have loaded, or 0: a panorama, or else the faces of a box as a cube map has them.
    Slot sky = 0;
    std::array<Slot, faceCount> skyFaces{};
    Slot environment = 0; ///< An image that has an Environment.
    Constants constants;
    const Pass* pass = nullptr;

    TrackedBuffer<LightRow> lights;
    /// A bit for each clustered light that reaches into a bin, at ((axis x bins) + bin) x groups + group.
    TrackedBuffer<uvec4> clusters;
    TrackedBuffer<ShadowRow> shadowRows;
    Buffer<ShadowPass> shadows;
    Buffer<Feed> feeds;
    FrameStats stats;
};

} // namespace fwgl
