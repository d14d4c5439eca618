// One material as an MTL file gives it, and what the engine makes of it.
#pragma once

#include <map>

#include "formats/obj/obj.hpp"

namespace fwgl {

struct MtlMap {
    std::shared_ptr<TextureRecord> texture;
    double bumpMultiplier = 1;
    /// An option that would change the image, and that is not applied.
    std::string_view ignoredOption;
};

struct MtlMaterial {
    /// The statements of one number or three. Those from `Pr` on are the PBR extension's.
    static constexpr std::string_view keywords = "Ka Kd Ks Ke Tf Ns Ni d Tr illum Pr Pm Ps Pc Pcr aniso anisor";
    enum class Key : uint8_t {
        ambient,
        diffuse,
        specular,
        emissive,
        filter,
        shininess,
        ior,
        dissolve,
        transparency,
        illumination,
        roughness,
        metallic,
        sheen,
        clearcoat,
        clearcoatRoughness,
        anisotropy,
        anisotropyRotation,
    };

    std::array<std::optional<dvec3>, static_cast<size_t>(Key::anisotropyRotation) + 1> values;
    /// By keyword, in its usual spelling.
    std::map<std::string, MtlMap, std::less<>> maps;

    [[nodiscard]] bool has(Key key) const { return values[static_cast<size_t>(key)].has_value(); }
    [[nodiscard]] double number(Key key, double otherwise = 0) const {
        return values[static_cast<size_t>(key)].value_or(dvec3(otherwise)).x;
    }
    [[nodiscard]] Color color(Key key, double otherwise = 0) const {
        return {glm::clamp(values[static_cast<size_t>(key)].value_or(dvec3(otherwise)), 0.0, 1.0), 1};
    }
};

/// Sets the material and the nodes that use it. Returns the names of what would change the look, and is left out.
std::vector<std::string> defineMaterial(MtlMaterial mtl, const ObjMaterial& material, Document& document);

} // namespace fwgl
