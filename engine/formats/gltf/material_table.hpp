// Where a glTF material has each of the engine's properties and maps, from the `gltf` entries of
// engine/schema/materials.ts. The base colour is not here, since it belongs partly to the object.
#pragma once

#include <span>
#include <string>

#include "core/math.hpp"

namespace fwgl::gltf {

/// `classic` is any of the engine's models that glTF lacks, such as Phong.
enum class Workflow : uint8_t { metallicRoughness, specularGlossiness, unlit, classic };

constexpr std::string_view specularGlossinessExtension = "KHR_materials_pbrSpecularGlossiness";

struct MaterialProperty {
    const char* name;
    const char* extension; ///< Empty in glTF's core.
    const char* path;

    [[nodiscard]] bool appliesTo(Workflow workflow) const;
    /// From the material.
    [[nodiscard]] std::string fullPath() const;
};

struct MaterialFactor : MaterialProperty {
    /// `x` and `y` are the halves of a pair, and follow each other in the table.
    enum class Type : uint8_t { number, angle, color, x, y };

    Type type;
    /// The defaults of the engine and of glTF. NaN is unset.
    double initial;
    double gltfDefault;
    double min;
    double max;
    double zeroMeans;

    [[nodiscard]] size_t width() const { return type == Type::color ? 3 : 1; }
    /// The path of the texture that it is a member of, as a normal map's scale is. Empty if there is none.
    [[nodiscard]] std::string_view texturePath() const;
    /// These convert one number.
    [[nodiscard]] double fromGltf(double number) const;
    [[nodiscard]] double toGltf(double number) const;
};

struct MaterialTexture : MaterialProperty {
    size_t map; ///< Its MaterialMap.
    bool isInAlpha;
};

std::span<const MaterialFactor> materialFactors();
std::span<const MaterialTexture> materialTextures();

/// The paths of the base colour's factor and texture.
const char* baseColorPath(Workflow workflow);
const char* baseTexturePath(Workflow workflow);

/// Like toSrgb and toLinear, but they keep values above 1.
double encodeSrgb(double linear);
double decodeSrgb(double srgb);

} // namespace fwgl::gltf
