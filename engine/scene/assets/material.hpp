#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "core/color.hpp"
#include "core/handle.hpp"
#include "scene/assets/uniforms.hpp"

namespace fwgl {

/// shaders/finish.glsl has the same numbers.
enum class ShadingModel : uint8_t { phong, unlit, pbr, blinn, gouraud, flat, toon };
/// How the alpha of the texture, the vertex colours and the tint is used. Opacity and the alpha of the object's colour
/// apply in every mode.
enum class AlphaMode : uint8_t { automatic, opaque, mask, blend };
enum class LayerBlend : uint8_t { normal, multiply, add };

/// +X, -X, +Y, -Y, +Z and -Z.
enum class CubeFace : uint8_t { right, left, top, bottom, front, back };
constexpr size_t faceCount = 6;

/// A material's textures; the base colour texture belongs to the object. Archives store them by position.
enum class MaterialMap : uint8_t {
    normal,
    metallicRoughness,
    occlusion,
    emissive,
    layer1,
    layer2,
    layerMask,
    shaderMap1,
    shaderMap2,
    shader,
    firstFace,
};
/// How many of the first maps glTF has too, and how many the built-in shaders sample.
constexpr size_t gltfMapCount = static_cast<size_t>(MaterialMap::layer1);
constexpr size_t surfaceMapCount = static_cast<size_t>(MaterialMap::shaderMap1);
constexpr size_t mapCount = static_cast<size_t>(MaterialMap::firstFace) + faceCount;

struct Material {
    ShadingModel model = ShadingModel::phong;
    /// Where unset, these are the object's colour or texture, times `tint`.
    std::optional<Color> ambient;
    std::optional<Color> diffuse;
    std::optional<Color> specular;
    Color tint = white;
    Color emissive = black;
    double shininess = 32;
    double opacity = 1;
    bool doubleSided = false;
    AlphaMode alphaMode = AlphaMode::automatic;
    double alphaCutoff = 0.5;
    double metallic = 0;
    double roughness = 0.5;
    double emissiveStrength = 1;
    double normalScale = 1;
    double occlusionStrength = 1;
    uint32_t toonSteps = 3;
    bool wireframe = false;
    double wireframeWidth = 1;
    LayerBlend layer1Blend = LayerBlend::normal;
    LayerBlend layer2Blend = LayerBlend::normal;
    double layer1Opacity = 1;
    double layer2Opacity = 1;
    std::array<Slot, mapCount> maps{};
    Uniforms uniforms;
    /// Unless negative, the material's one object is drawn as this many instances, which its custom shader must
    /// position.
    int32_t instanceCount = -1;
    std::string name;
    uint32_t origin = 0;
    uint32_t users = 1;

    [[nodiscard]] Slot map(MaterialMap which) const { return maps[static_cast<size_t>(which)]; }
    [[nodiscard]] std::span<const Slot> faces() const { return std::span(maps).last(faceCount); }
    [[nodiscard]] bool hasMaps() const { return hasAny(maps); }

    static bool hasAny(std::span<const Slot> textures) {
        return std::ranges::any_of(textures, [](Slot texture) { return texture != 0; });
    }
};

/// A material as shaders read it. Bits 0-2 of `flags` say which of ambient, diffuse and specular are multiplied by the
/// object's colour, bits 3-5 are the ShadingModel, and the rest is `toonSteps`. For `pbr` the colours are linear, and
/// `specular` holds the metalness and the roughness.
struct MaterialRow {
    vec3 ambient{1};
    float flags = 7;
    vec3 diffuse{1};
    float opacity = 1;
    vec3 specular{1};
    float shininess = 32;
    vec3 emissive{0};
    float alphaCutoff = 0.5F;
};

MaterialRow rowOf(const Material& material);

/// Whether a change from one to the other leaves its objects in their batches.
bool isBatchedAlike(const Material& a, const Material& b);

} // namespace fwgl
