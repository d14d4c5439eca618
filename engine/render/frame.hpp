// One frame as plain data. It is all that a backend needs, and it depends on no backend.
#pragma once

#include <vector>

#include "core/limits.hpp"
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
};

/// Shaders have room for the shadows of this many lights.
constexpr uint32_t maxShadowedLights = 60;
constexpr uint32_t maxCascades = 3;
/// A cascade is not used where the PCF kernel would be more than this many times its usual width.
constexpr float maxKernelScale = 2.25F;

/// Where one shadow map lies in the atlas, in texture coordinates. An unused one has a side of 0.
struct ShadowTile {
    vec2 corner{0};
    float side = 0;
    float layer = 0;
};

/// From a light's x and y to a shadow map's NDC. For a point or spot light, they are first divided by the depth.
struct ShadowProjection {
    float scale = 0;
    vec2 offset{2};  ///< An unused cascade puts every point outside its map.
    float texel = 0; ///< A texel's width in world units, at a depth of 1.
};

/// One light's shadow maps, laid out as shaders/shadows.glsl reads them.
struct ShadowRow {
    Affine toLight;       ///< From eye space. The light shines along -Z.
    float depthScale = 0; ///< Window depth is depthScale z + depthOffset. For a point or spot light, z is 1 / depth.
    float depthOffset = 0;
    float radius = 0; ///< Of the PCF kernel, in texels.
    float extent = 0; ///< The fraction of a map's width that may be sampled, leaving a border for PCF.
    /// For cascades, PCF takes a texel to be `blurGrowth` times the depth in view, from `finestTexel` to
    /// `coarsestTexel`. The blur is then the same on both sides of a cascade's edge.
    float blurGrowth = 0;
    float finestTexel = 0;
    float coarsestTexel = 0;
    float unused = 0;
    std::array<ShadowProjection, maxCascades> projections;
    /// The cascades from near to far, a spot light's one map, or the faces of a cube.
    std::array<ShadowTile, faceCount> tiles;
};

/// From a point light's space to that of one face of its cube: -X, +X, -Y, +Y, -Z or +Z.
template <class Vector>
Vector toCubeFace(size_t face, Vector v) {
    if (face < 4) v = face < 2 ? Vector(v.y, v.z, v.x) : Vector(v.z, v.x, v.y);
    return face % 2 == 0 ? v : Vector(-v.x, v.y, -v.z);
}

struct PassSpace {
    const Space* space = nullptr;
    dmat4 toWorld{1};
    mat4 toEye{1};
    bool mirrored = false;
};

/// How a blended draw's fragments are put in order. render/transparency/draw_order.hpp chooses.
enum class DrawOrder : uint8_t { asListed, solidTexelsFirst, backsFirst, peeled };

/// An instanced draw of one batch of one space: `count` objects, whose rows start at `first` in Pass::rows.
struct Draw {
    uint32_t space = 0;
    uint32_t batch = 0;
    uint32_t first = 0;
    uint32_t count = 0;
    bool refreshesBackdrop = false; ///< It is glass, and needs a new copy of what has been drawn before it.
    bool clearsDepth = false;       ///< It is the first of those that are on top.
    DrawOrder order = DrawOrder::asListed;
    uint8_t run = 0; ///< Neighbours that differ in this, or in their order, are submitted apart.
};

/// What one camera or one light sees. The eye of a shadow map's pass is its light.
struct Pass {
    dmat4 projection{1};
    std::vector<PassSpace> spaces;
    TrackedBuffer<uint32_t> rows;
    /// Opaque draws roughly near to far, then blended ones and glass far to near, and then the same for those on top.
    Buffer<Draw> draws;
    Stamp listed = 0; ///< When the draws last changed.

    [[nodiscard]] const BatchKey& keyOf(const Draw& draw) const {
        return spaces[draw.space].space->batches[draw.batch].key;
    }
};

/// In pixels, from the bottom left.
struct Rect {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t width = 0;
    uint32_t height = 0;

    bool operator==(const Rect&) const = default;
};

/// One shadow map.
struct ShadowPass {
    const Pass* pass = nullptr;
    /// Point and spot lights cull back faces, so one inside a bulb shines out. Directional lights draw both sides.
    bool drawsBacks = false;
    uint32_t layer = 0;
    Rect tile;
    Stamp changed = 0; ///< A map that was rendered after this is still valid.

    /// If not null, a map that was rendered after `changedBefore` needs only `damage` drawn again, with this pass.
    const Pass* repair = nullptr;
    Rect damage;
    Stamp changedBefore = 0;
};

/// Along each of x, y and depth.
constexpr uint32_t clusterBins = 64;

/// The start of the per-frame uniform block. shaders/frame.glsl has the same layout.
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
    /// The first light that has a direction and is not clustered, for shaders that do their own lighting, as water's
    /// does. It is a position with a w of 1, or a direction with a w of 0. The colour's w is 0 if there is none.
    vec4 keyLight{0};
    vec4 keyLightColor{0};
};
static_assert(sizeof(FrameUniforms) == 416);

/// With no more lights than this, none is clustered, and shaders have straight-line code for each.
constexpr uint32_t maxFittedLights = 10;

struct FrameStats {
    double drawCalls = 0;
    double triangles = 0;
    double objects = 0;
    double culled = 0;
    double failedImages = 0;        ///< Those in use, counted once for each draw.
    double lightsWithoutShadow = 0; ///< Those past `maxShadowedLights`.
};

/// A frame's post-processing. The part `post` fills it in, so until that has been downloaded all of it is off.
struct FrameEffects {
    float bloom = 0;
    float occlusion = 0;
    float occlusionRadius = 0; ///< 0 to fit it to the view.
    float aperture = 0;
    float focusDistance = 0; ///< 0 to focus on the middle of the picture.
    /// The materials of the scene's post effects, up to the first 0.
    std::array<Slot, limits::postEffects> custom{};

    bool operator==(const FrameEffects&) const = default;
    /// Whether the picture is changed after it has been drawn. Occlusion is instead worked out before.
    [[nodiscard]] bool needCompositing() const { return bloom > 0 || aperture > 0 || custom[0] != 0; }
};

struct Frame;
struct OutlineList;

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
    FrameEffects effects;
    const Pass* pass = nullptr;
    /// The pass's projection with its near plane moved up to the nearest object, if the device needs that.
    dmat4 fittedProjection{1};
    bool hasGlass = false;
    bool hasCustomShaders = false;
    bool usesWindowDepth = false; ///< See ShaderCode::usesDepth.
    Stamp changed = 0;            ///< A picture that was drawn after this still looks right.

    /// First those that cast shadows, then those that reach everywhere, and then those that can be clustered.
    TrackedBuffer<LightRow> lights;
    /// These ignore intensity, so that fading a light in or out needs no new programs.
    bool hasSpecularLight = false;
    bool hasAmbientLight = false; ///< Or a hemisphere.
    /// A bit for each clustered light that overlaps a bin, at (axis * bins + bin) * groups + group.
    TrackedBuffer<uvec4> clusters;
    Buffer<ShadowRow> shadowRows; ///< For the first lights.
    Buffer<ShadowPass> shadows;   ///< For each tile of each of those rows, in order.
    uint32_t shadowLayers = 0;
    const struct ContactShadow* contactShadow = nullptr; ///< See render/contact/contact_shadow.hpp.
    double contactShadowDistance = 0;                    ///< From the camera to its nearest point.
    Buffer<RenderTarget> renderTargets;
    struct Peeling {
        bool hasOrders = false; ///< Some draw is not drawn as listed.
        uint32_t layers = 0;
        Rect rect; ///< Around the draws that are peeled.
    } peeling;
    const OutlineList* outlines = nullptr;
    FrameStats stats;
};

} // namespace fwgl
