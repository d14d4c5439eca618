// What a program is compiled for. A program holds only the code that its key asks for.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// One light that has straight-line code of its own.
struct LightSlot {
    enum class Type : uint8_t { none, hemisphere, directional, point, spot };

    Type type = Type::none;
    bool hasShadow = false;

    bool operator==(const LightSlot&) const = default;
};

/// The part of a key that the scene decides, which all the draws of a frame share.
struct LightingKey {
    std::array<LightSlot, maxFittedLights> slots;
    /// Further lights are read from a table: first a list that every pixel loops over, and then the clusters.
    bool hasLightList = false;
    bool hasListShadows = false;
    bool hasClusters = false;
    bool isLit = false;
    bool hasSpecular = false; ///< Some light makes highlights.
    bool hasAmbient = false;  ///< There is ambient or hemisphere light.
    bool hasEnvironment = false;
    bool hasExposure = false;    ///< Other than 1.
    bool writesRadiance = false; ///< There is an HDR target beside the colour buffer.
    bool writesGlow = false;     ///< There is a target for the light that blooms.
    bool hasOcclusion = false;   ///< Screen-space ambient occlusion has been worked out.
    ToneMapping toneMapping = ToneMapping::none;
    Fog fog = Fog::none;

    bool operator==(const LightingKey&) const = default;
    [[nodiscard]] bool hasShadows() const {
        return hasListShadows || std::ranges::any_of(slots, &LightSlot::hasShadow);
    }
};

/// What a full-screen triangle shows.
enum class Screen : uint8_t {
    none,
    panorama,
    skyboxFace,
    contactTexture,
    contactGround,
    copy,
    resample,
    effect,
    outline
};

/// How the base texture's alpha is to be read. Only a compressed texture's is not premultiplied.
enum class TextureAlpha : uint8_t { premultiplied, straight, ignored };

/// What a surface is drawn for, if not simply to be seen. All but `layer` are depth-only.
enum class Role : uint8_t {
    none,
    solidTexels, ///< Writes the depths of its fully opaque fragments.
    peel,        ///< Finds a layer's depths, for depth peeling.
    layer,       ///< Shades only the fragments in one such layer.
    mask,        ///< Marks what it covers, for an outline.
};

/// The part of a key that a draw's objects decide.
struct SurfaceKey {
    /// A bit for each MaterialMap that is sampled, for each that the shader must decode from sRGB, for each that is
    /// a layer of an array for want of samplers, and for each MaterialFeature.
    uint32_t maps = 0;
    uint32_t encodedMaps = 0;
    uint32_t packedMaps = 0;
    uint32_t features = 0;
    uint8_t models = 0; ///< A bit for each ShadingModel.
    DrawMode drawMode = DrawMode::solid;
    Screen screen = Screen::none;
    TextureAlpha textureAlpha = TextureAlpha::premultiplied;
    uint8_t clipPlaneCount = 0;
    bool isTextureTinted = false;
    bool isDisc = false;
    bool isDashed = false;
    bool isDepthOnly = false;
    bool isMultiDraw = false; ///< There are enough draws to submit as one, on a device that can.
    bool isCustom = false;
    bool isPhysical = false; ///< It has glTF's material extensions.
    bool isGlass = false;
    bool isTextured = false;
    bool isTextureEncoded =
        false;              ///< The base texture gives sRGB where linear is needed. For a sky, that it is not HDR.
    bool isOneFace = false; ///< One of six draws, each of which keeps the fragments that face one way.
    bool isSkinned = false;
    bool isMorphed = false;
    bool hasEightWeights = false;
    bool hasVertexColors = false;
    bool hasSecondUvs = false;
    bool hasTangents = false;
    bool isBlended = false;
    bool isMasked = false;
    bool isFaded = false;
    bool hasManyMaterials = false; ///< Each instance finds its material in a table. Otherwise it is a uniform.
    bool isMatte = false;          ///< No material has a specular colour.
    bool receivesShadow = false;
    bool flipsVertexNormals = false; ///< For two-sided Gouraud shading.
    Role role = Role::none;

    bool operator==(const SurfaceKey&) const = default;
    [[nodiscard]] bool has(ShadingModel model) const { return (models >> static_cast<uint32_t>(model) & 1U) != 0; }
};

struct ShaderKey {
    SurfaceKey surface;
    LightingKey lighting;

    bool operator==(const ShaderKey&) const = default;
};

LightingKey lightingKeyOf(const Frame& frame);
/// The kind of slot that a light of the frame needs.
LightSlot slotFor(const Frame& frame, uint32_t light);
/// How many of the frame's first lights get slots.
uint32_t fittedLightCount(const Frame& frame);

/// Leaves out what the surface does not use of the lighting, so that it needs no new program when that changes.
ShaderKey shaderKeyOf(const SurfaceKey& surface, const LightingKey& lighting);

} // namespace fwgl
