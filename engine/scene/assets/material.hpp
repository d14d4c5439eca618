#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "core/handle.hpp"
#include "generated/properties.hpp"
#include "scene/assets/uniforms.hpp"

namespace fwgl {

/// +X, -X, +Y, -Y, +Z and -Z.
enum class CubeFace : uint8_t { right, left, top, bottom, front, back };
constexpr size_t faceCount = 6;

/// How many of the first maps glTF has too.
constexpr size_t gltfMapCount = static_cast<size_t>(MaterialMap::layer1);
constexpr auto firstFaceMap = static_cast<size_t>(MaterialMap::rightFace);

struct Material : MaterialProperties {
    std::array<Slot, materialMapCount> maps{};
    Uniforms uniforms;
    /// Unless negative, the material's one object is drawn as this many instances, which its custom shader must
    /// position.
    int32_t instanceCount = -1;
    std::string name;
    uint32_t origin = 0;
    uint32_t users = 1;
    bool hasBeenUsed = false;   ///< By a node. Until then, no batch can depend on it.
    bool isModelChosen = false; ///< Until it is, setting what only `pbr` has selects that model.

    [[nodiscard]] Slot map(MaterialMap which) const { return maps[static_cast<size_t>(which)]; }
    [[nodiscard]] std::span<const Slot> faces() const { return std::span(maps).subspan(firstFaceMap, faceCount); }
    [[nodiscard]] bool hasMaps() const { return hasAny(maps); }
    /// Whether it goes beyond glTF's core model, and so needs the part `materials`.
    [[nodiscard]] bool isPhysical() const;
    /// Whether it shows what is behind it by transmission.
    [[nodiscard]] bool isGlass() const { return model == ShadingModel::pbr && transmission > 0; }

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
