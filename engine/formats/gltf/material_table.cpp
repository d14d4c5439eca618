#include "formats/gltf/material_table.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/color_space.hpp"
#include "core/text.hpp"

namespace fwgl::gltf {
namespace {

constexpr double unset = std::numeric_limits<double>::quiet_NaN();

#include "generated/gltf_material.inc"

} // namespace

std::span<const MaterialFactor> materialFactors() { return factors; }
std::span<const MaterialTexture> materialTextures() { return textures; }

bool MaterialProperty::appliesTo(Workflow workflow) const {
    const std::string_view in = extension;
    const std::string_view at = path;
    switch (workflow) {
    case Workflow::metallicRoughness: return in != specularGlossinessExtension;
    case Workflow::specularGlossiness: return in != "KHR_materials_specular" && !at.starts_with("pbrMetallicRoughness");
    // There the emissive colour is only a fallback for readers that lack the extension.
    case Workflow::unlit: return in.empty() && at != "emissiveFactor";
    default: return in.empty() || in == "KHR_materials_emissive_strength";
    }
}

std::string MaterialProperty::fullPath() const {
    return *extension ? concat({"extensions/", extension, "/", path}) : path;
}

std::string_view MaterialFactor::texturePath() const {
    std::string_view rest = path;
    const std::string_view first = takeUpTo('/', rest);
    return first.ends_with("Texture") ? first : "";
}

double MaterialFactor::fromGltf(double number) const {
    if (number <= 0 && zeroMeans != 0) return zeroMeans;
    if (type == Type::angle) number /= radiansPerDegree;
    return std::clamp(type == Type::color ? encodeSrgb(number) : number, min, max);
}

double MaterialFactor::toGltf(double number) const {
    number = std::clamp(number, min, max);
    if (type == Type::angle) return number * radiansPerDegree;
    return type == Type::color ? std::min(decodeSrgb(number), largestNumber) : number;
}

const char* baseColorPath(Workflow workflow) {
    return workflow == Workflow::specularGlossiness ? "extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor"
                                                    : "pbrMetallicRoughness/baseColorFactor";
}

const char* baseTexturePath(Workflow workflow) {
    return workflow == Workflow::specularGlossiness ? "extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"
                                                    : "pbrMetallicRoughness/baseColorTexture";
}

double encodeSrgb(double linear) { return linear > 1 ? (1.055 * std::pow(linear, 1 / 2.4)) - 0.055 : toSrgb(linear); }
double decodeSrgb(double srgb) { return srgb > 1 ? std::pow((srgb + 0.055) / 1.055, 2.4) : toLinear(srgb); }

} // namespace fwgl::gltf
