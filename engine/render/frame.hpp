// One frame as plain data. It is all that a backend needs, and it depends on no backend.
#pragma once

#include <vector>

#include "scene/world.hpp"

namespace fwgl {

/// A light in eye space, laid out as shaders read it.
struct LightRow {
    static constexpr float directional = -1;
    static constexpr float hemisphere = -2;

    vec3 position{0};       ///< For a directional light, the direction to it. For a hemisphere, the up vector.
    float inverseRange = 0; ///< Or one of the two values above.
    vec3 diffuse{0};        ///< The colours are divided by the constant attenuation, as are the other two terms.
    float linear = 0;       ///< Negated for glTF's falloff.
    vec3 specular{0};       ///< For a hemisphere, the ground's colour.
    float quadratic = 0;
    vec4 cone{0, 0, 0, 1}; ///< dot(cone, (L, 1)) goes from 0 to 1 across a spot light's penumbra.
    float firstShadow = 0; ///< A point uses the first of the light's shadow maps that covers it.
    float shadowCount = 0;
    float shadowRadius = 0; ///< The PCF radius, in texels.
    float shadowExtent = 0; ///< The fraction of a map's width that may be sampled, leaving a border for PCF.
};

/// One shadow map, laid out as shaders read it. It is a whole layer of a texture array, or a quadrant of one.
struct ShadowRow {
    mat4 toClip{1};   ///< From eye space.
    float texel = 0;  ///< A texel's width in world units, where clip w is 1.
    float side = 1;   ///< As a fraction of the layer's size.
    float corner = 0; ///< Bit 0 is the right half, and bit 1 the top.
    float layer = 0;
};

struct PassSpace {
    const Space* space = nullptr;
    mat4 toEye{1};
    bool mirrored = false;
};

/// An instanced draw of one batch of one space: `count` objects, whose rows start at `first` in Pass::rows.
struct Draw {
    uint32_t space = 0;
    uint32_t batch = 0;
    uint32_t first = 0;
    uint32_t count = 0;
};

/// What one camera or one light sees. Every pass of a frame starts from the camera's eye space, so a light's
/// `projection` includes the transform from there to the light.
struct Pass {
    mat4 projection{1};
    std::vector<PassSpace> spaces;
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
    /// Point and spot lights cull back faces, so one inside a bulb shines out. Directional lights draw both sides.
    bool drawsBacks = false;
    Stamp changed = 0; ///< A shadow map rendered after this is still valid.
};

/// Along each of x, y and depth.
constexpr uint32_t clusterBins = 64;

/// The per-frame uniform block. shaders/common.glsl has the same layout.
struct FrameUniforms {
    mat4 toWorld{1}; ///< From eye space, as is `toSky`.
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
    vec2 projectionScale{1}; ///< Maps eye-space x and y (divided by depth, in perspective) to NDC.
    float pixelRatio = 1;
    float binStart = 0; ///< A depth's bin is sqrt((depth - binStart) * binScale).
    float binScale = 0;
    uint32_t isLit = 0;
    uint32_t lightCount = 0;
    uint32_t unclustered = 0;   ///< The lights before this index are evaluated at every pixel.
    uint32_t clusterGroups = 0; ///< The rest are in groups of 128.
    float shadowMapSize = 1;    ///< The width of a layer, in texels.
    /// The environment's diffuse irradiance over pi, as spherical harmonics with the basis constants folded in.
    std::array<vec4, 9> irradiance{};
};
static_assert(sizeof(FrameUniforms) == 384);

struct FrameStats {
    double drawCalls = 0;
    double triangles = 0;
    double objects = 0;
    double culled = 0;
    double failedImages = 0; ///< Those in use, counted once for each draw.
};

struct Frame;

/// A camera's view rendered to a texture. It must be drawn before the frame that samples it.
struct RenderTarget {
    Slot image = 0;
    const Frame* frame = nullptr;
};

struct Frame {
    uint32_t width = 0;
    uint32_t height = 0;
    bool antialias = true;
    vec4 background{0};
    /// Loaded images, or 0: an equirectangular sky, or else a skybox's faces in cube-map order.
    Slot sky = 0;
    std::array<Slot, faceCount> skyFaces{};
    Slot environment = 0; ///< An image that has an EnvironmentMap.
    FrameUniforms constants;
    const Pass* pass = nullptr;

    TrackedBuffer<LightRow> lights;
    /// A bit for each clustered light that overlaps a bin, at (axis * bins + bin) * groups + group.
    TrackedBuffer<uvec4> clusters;
    TrackedBuffer<ShadowRow> shadowRows;
    Buffer<ShadowPass> shadows;
    Buffer<RenderTarget> renderTargets;
    FrameStats stats;
};

} // namespace fwgl
