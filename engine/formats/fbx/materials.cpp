// In FBX a texture replaces the colour or the factor that it is connected to. Classic materials have sRGB colours, and
// physical ones linear.
#include "formats/fbx/materials.hpp"

#include "core/color_space.hpp"
#include "formats/fbx/fbx.hpp"
#include "formats/fbx/material_maps.hpp"

namespace fwgl::fbx {
namespace {

constexpr double bytesPerMaterial = 2048;

double numberOf(const ufbx_material_map& map, double otherwise, double most = 1) {
    return map.has_value ? clamped(map.value_real, 0, most) : otherwise;
}

dvec3 colorOf(const ufbx_material_map& map, double otherwise) {
    return map.has_value ? clamped(vectorOf(map.value_vec3), 0) : dvec3(otherwise);
}

/// What multiplies the property's texture, or its own value if it has none.
double factorOf(const ufbx_material_map& map, double otherwise) { return imageIn(map) ? 1 : numberOf(map, otherwise); }
dvec3 tintOf(const ufbx_material_map& map, double otherwise) {
    return imageIn(map) ? dvec3(1) : colorOf(map, otherwise);
}

double meanOf(const dvec3& color) { return (color.r + color.g + color.b) / 3; }

const ufbx_texture* imageInEither(const ufbx_material_map& a, const ufbx_material_map& b) {
    return imageIn(a) ? imageIn(a) : imageIn(b);
}

/// Exporters disagree about the colour and the factor of transparency, but most also write their result.
double classicOpacityOf(const ufbx_material& material) {
    const dvec3 color = colorOf(material.fbx.transparency_color, 0);
    const double factor = numberOf(material.fbx.transparency_factor, 1);
    const bool isFactorAlone = color == dvec3(0) && factor < 1;
    const double transparency = isFactorAlone ? factor : factor * meanOf(color);
    const double opacity = clamped(ufbx_find_real(&material.props, "Opacity", 1 - transparency), 0, 1);
    // Some write the opposite of what they mean, and nobody exports what cannot be seen.
    return opacity > 0 ? opacity : 1;
}

class Conversion {
public:
    Conversion(const ufbx_material& material, MaterialMaps& maps, MaterialBinding& binding)
        : material_(&material), fbx_(&material.fbx), pbr_(&material.pbr), maps_(&maps), binding_(&binding),
          settings_(&binding.material->settings) {}

    Status convert() {
        binding_->hasLinearColors = material_->features.pbr.enabled;
        FWGL_TRY(binding_->hasLinearColors ? convertPhysical() : convertClassic());
        return addNormalMaps();
    }

private:
    [[nodiscard]] bool is(ufbx_shader_type type) const { return material_->shader_type == type; }

    [[nodiscard]] dvec4 shown(const dvec3& color) const {
        if (!binding_->hasLinearColors) return {clamped(color, 0, 1), 1};
        return {toSrgb(color.r), toSrgb(color.g), toSrgb(color.b), 1};
    }

    Status addBase(const ufbx_material_map& map, const dvec3& color, const ufbx_texture* opacityMap, double opacity) {
        FWGL_LET(hasOpacityMap, maps_->addBase(map, opacityMap, &map == &pbr_->base_color));
        if (!binding_->texture) binding_->color = shown(color);
        else if (color != dvec3(1)) settings_->add("tint", shown(color));
        if (!hasOpacityMap && opacity < 1) settings_->add("opacity", opacity);
        return {};
    }

    Status addEmission(const ufbx_material_map& color, double factor) {
        const dvec3 light = clamped(tintOf(color, 0) * factor, 0);
        const double strength = std::max({light.r, light.g, light.b, 1.0});
        if (light != dvec3(0)) settings_->add("emissive", shown(light / strength));
        if (strength > 1) settings_->add("emissiveStrength", strength);
        return maps_->add(MaterialMap::emissive, imageIn(color));
    }

    Status convertClassic() {
        const bool hasTexture = imageIn(fbx_->diffuse_color) != nullptr;
        const dvec3 color = hasTexture ? dvec3(1) : colorOf(fbx_->diffuse_color, 1) * numberOf(fbx_->diffuse_factor, 1);
        FWGL_TRY(addBase(fbx_->diffuse_color, color, imageInEither(fbx_->transparency_color, fbx_->transparency_factor),
                         classicOpacityOf(*material_)));
        FWGL_TRY(addEmission(fbx_->emission_color, numberOf(fbx_->emission_factor, 1, largestNumber)));
        // Self-illumination shows the texture, which a plain colour would wash out.
        if (hasTexture && !imageIn(fbx_->emission_color) && settings_->find("emissive"))
            maps_->useBaseAs(MaterialMap::emissive);
        const ufbx_texture* ambient = imageIn(fbx_->ambient_color);
        const bool isOcclusion =
            ambient && (!hasTexture || fileKeyOf(*ambient) != fileKeyOf(*imageIn(fbx_->diffuse_color)));
        if (isOcclusion) FWGL_TRY(maps_->add(MaterialMap::occlusion, ambient));
        return addHighlights();
    }

    Status addHighlights() {
        const double shininess = std::max(numberOf(fbx_->specular_exponent, 20, 1e4), 2.0);
        const ufbx_texture* specularMap = imageInEither(fbx_->specular_color, fbx_->specular_factor);
        const ufbx_texture* glossMap = imageIn(fbx_->specular_exponent);
        const dvec3 specular = colorOf(fbx_->specular_color, 0) * numberOf(fbx_->specular_factor, 1);
        settings_->add("specular", shown(is(UFBX_SHADER_FBX_LAMBERT) ? dvec3(0) : specular));
        settings_->add("shininess", shininess);
        if (!specularMap && !glossMap) return {};
        // Only the physical model has maps for its highlights.
        settings_->add("model", ShadingModel::pbr);
        FWGL_LET(packed, maps_->addMetallicRoughness({glossMap, Sampling::invertedGrey}, nullptr, false));
        settings_->add("roughness", packed.hasRoughness ? 1 : std::pow(2 / (shininess + 2), 0.25));
        return maps_->add(MaterialMap::specularColor, specularMap);
    }

    [[nodiscard]] double transmission() const {
        return material_->features.transmission.enabled ? factorOf(pbr_->transmission_factor, 0) : 0;
    }

    Status convertPhysical() {
        settings_->add("model", material_->features.unlit.enabled ? ShadingModel::unlit : ShadingModel::pbr);
        dvec3 color = tintOf(pbr_->base_color, 1) * numberOf(pbr_->base_factor, 1);
        // The engine tints what passes through by the base colour, and has no subsurface scattering.
        if (!imageIn(pbr_->base_color)) {
            color = glm::mix(color, colorOf(pbr_->subsurface_color, 1), numberOf(pbr_->subsurface_factor, 0));
            if (!imageIn(pbr_->transmission_factor))
                color = glm::mix(color, colorOf(pbr_->transmission_color, 1), transmission());
        }
        const double opacity = is(UFBX_SHADER_SHADERFX_GRAPH) ? ufbx_find_real(&material_->props, "Maya|opacity", 1)
                                                              : meanOf(colorOf(pbr_->opacity, 1));
        FWGL_TRY(addBase(pbr_->base_color, color, imageIn(pbr_->opacity), clamped(opacity, 0, 1)));
        // OpenPBR's is in nits, and is 1,000 by default.
        const double unit = is(UFBX_SHADER_OPENPBR_MATERIAL) ? 1e-3 : 1;
        FWGL_TRY(addEmission(pbr_->emission_color, numberOf(pbr_->emission_factor, 1, largestNumber) * unit));
        FWGL_TRY(is(UFBX_SHADER_3DS_MAX_PBR_SPEC_GLOSS) ? addGlossiness() : addMetallicRoughness());
        FWGL_TRY(addReflectance());
        FWGL_TRY(addCoatAndSheen());
        addFilmAndAnisotropy();
        if (transmission() > 0) {
            settings_->add("transmission", transmission());
            FWGL_TRY(maps_->add(MaterialMap::transmission, imageIn(pbr_->transmission_factor)));
        }
        return maps_->add(MaterialMap::occlusion, imageIn(pbr_->ambient_occlusion));
    }

    [[nodiscard]] double roughness() const {
        return pbr_->glossiness.has_value ? 1 - numberOf(pbr_->glossiness, 0) : numberOf(pbr_->roughness, 0.5);
    }

    Status addMetallicRoughness() {
        const double metallic = numberOf(pbr_->metalness, 0);
        const ChannelSource source = imageIn(pbr_->glossiness)
                                         ? ChannelSource{imageIn(pbr_->glossiness), Sampling::invertedGrey}
                                         : ChannelSource{imageIn(pbr_->roughness)};
        FWGL_LET(packed, maps_->addMetallicRoughness(source, imageIn(pbr_->metalness), metallic > 0));
        settings_->add("metallic", packed.hasMetalness ? 1 : metallic);
        settings_->add("roughness", packed.hasRoughness ? 1 : roughness());
        return {};
    }

    Status addGlossiness() {
        const ChannelSource source = imageIn(pbr_->glossiness)
                                         ? ChannelSource{imageIn(pbr_->glossiness)}
                                         : ChannelSource{imageIn(pbr_->roughness), Sampling::invertedGrey};
        FWGL_LET(hasMap, maps_->addGlossiness(source));
        settings_->add("glossiness", hasMap ? 1 : 1 - roughness());
        return {};
    }

    Status addReflectance() {
        const bool isBlender = is(UFBX_SHADER_BLENDER_PHONG);
        // Blender writes half of its own level, in which 0.5 is the usual strength.
        const double intensity =
            isBlender ? std::min(numberOf(fbx_->specular_factor, 0.25) * 4, 1.0) : numberOf(pbr_->specular_factor, 1);
        const ufbx_texture* map =
            isBlender ? imageIn(fbx_->specular_factor) : imageInEither(pbr_->specular_color, pbr_->specular_factor);
        if (intensity < 1 && !map) settings_->add("specularIntensity", intensity);
        const dvec3 tint = tintOf(pbr_->specular_color, 1);
        if (tint != dvec3(1)) settings_->add("specularColor", shown(tint));
        const double ior = numberOf(pbr_->specular_ior, 0, 100);
        if (ior >= 1) settings_->add("ior", ior);
        return maps_->add(MaterialMap::specularColor, map);
    }

    Status addCoatAndSheen() {
        const double coat = material_->features.coat.enabled ? factorOf(pbr_->coat_factor, 0) : 0;
        if (coat > 0) {
            const bool isGloss = pbr_->coat_glossiness.has_value;
            settings_->add("clearcoat", coat);
            settings_->add("clearcoatRoughness",
                           isGloss ? 1 - numberOf(pbr_->coat_glossiness, 1) : factorOf(pbr_->coat_roughness, 0));
            FWGL_TRY(maps_->add(MaterialMap::clearcoat, imageIn(pbr_->coat_factor)));
            FWGL_TRY(maps_->add(MaterialMap::clearcoatRoughness, imageIn(pbr_->coat_roughness)));
        }
        const dvec3 sheen = tintOf(pbr_->sheen_color, 0) * numberOf(pbr_->sheen_factor, 1);
        if (!material_->features.sheen.enabled || sheen == dvec3(0)) return {};
        settings_->add("sheenColor", shown(sheen));
        settings_->add("sheenRoughness", numberOf(pbr_->sheen_roughness, 0.5));
        return maps_->add(MaterialMap::sheenColor, imageIn(pbr_->sheen_color));
    }

    void addFilmAndAnisotropy() {
        // OpenPBR's is in micrometres.
        const double thickness =
            numberOf(pbr_->thin_film_thickness, 0, 1e6) * (is(UFBX_SHADER_OPENPBR_MATERIAL) ? 1000 : 1);
        if (const double film = numberOf(pbr_->thin_film_factor, 1); film > 0 && thickness > 0) {
            settings_->add("iridescence", film);
            settings_->add("iridescenceIOR", std::max(numberOf(pbr_->thin_film_ior, 1.5, 100), 1.0));
            settings_->add("iridescenceThicknessRange", dvec2(thickness));
        }
        double anisotropy = numberOf(pbr_->specular_anisotropy, 0, 100);
        // 3ds Max gives the ratio of the two roughnesses.
        if (is(UFBX_SHADER_3DS_MAX_PHYSICAL_MATERIAL) && anisotropy > 0)
            anisotropy = 1 - std::min(anisotropy, 1 / anisotropy);
        if (anisotropy == 0) return;
        settings_->add("anisotropy", std::min(anisotropy, 1.0));
        settings_->add("anisotropyRotation", numberOf(pbr_->specular_rotation, 0) * 360);
    }

    Status addNormalMaps() {
        // The other shaders take heights or normals in one input, as `bumpMap` does.
        const bool isNormals = !is(UFBX_SHADER_3DS_MAX_PHYSICAL_MATERIAL) && !is(UFBX_SHADER_OPENPBR_MATERIAL) &&
                               !is(UFBX_SHADER_OSL_STANDARD_SURFACE) && !is(UFBX_SHADER_ARNOLD_STANDARD_SURFACE);
        const ufbx_texture* normals =
            isNormals ? imageInEither(pbr_->normal_map, fbx_->normal_map) : imageIn(fbx_->normal_map);
        const double strength = fbx_->bump_factor.has_value ? clamped(fbx_->bump_factor.value_real) : 1;
        if (normals && is(UFBX_SHADER_BLENDER_PHONG)) settings_->add("normalScale", strength);
        if (normals) return maps_->add(MaterialMap::normal, normals);
        const ufbx_texture* heights = imageInEither(pbr_->normal_map, fbx_->bump);
        if (heights && strength != 0) settings_->add("bumpScale", Material().bumpScale * strength);
        return maps_->add(MaterialMap::bump, heights);
    }

    const ufbx_material* material_;
    const ufbx_material_fbx_maps* fbx_;
    const ufbx_material_pbr_maps* pbr_;
    MaterialMaps* maps_;
    MaterialBinding* binding_;
    Settings* settings_;
};

} // namespace

MaterialReader::MaterialReader(File& file, Warnings& warnings, std::set<std::string>* pathsToPack)
    : file_(&file), warnings_(&warnings), textures_(file, warnings, pathsToPack) {
    for (const ufbx_mesh* mesh : file->meshes) {
        for (size_t i = 1; i < mesh->uv_sets.count; ++i) laterUvSets_.insert(textOf(mesh->uv_sets[i].name));
    }
}

Result<const MaterialBinding*> MaterialReader::read(const ufbx_material* material, bool isDoubleSided) {
    MaterialBinding& binding = bindings_[{material, isDoubleSided}];
    if (binding.material) return &binding;
    FWGL_TRY(file_->charge(bytesPerMaterial));
    binding.material = std::make_shared<MaterialRecord>(material ? idOf(material->name) : "DefaultMaterial");
    if (binding.material->name.empty()) binding.material->name = "material";
    Settings& settings = binding.material->settings;
    if (isDoubleSided || (material && material->features.double_sided.enabled)) settings.add("doubleSided", true);
    if (!material) {
        binding.color = dvec4(0.8, 0.8, 0.8, 1);
        settings.add("specular", dvec4(0, 0, 0, 1));
        return &binding;
    }
    MaterialMaps maps(textures_, laterUvSets_, binding);
    FWGL_TRY(Conversion(*material, maps, binding).convert());
    maps.warnOfUnused(*material, *warnings_);
    if (numberOf(material->pbr.subsurface_factor, 0) > 0) {
        warnings_->add(ErrorCode::unsupportedFormat,
                       {"The material ", quoted(binding.material->name), " is drawn without subsurface scattering."});
    }
    return &binding;
}

Result<std::vector<std::string>> listImagesToPack(File& file) {
    std::set<std::string> paths;
    Warnings ignored;
    MaterialReader reader(file, ignored, &paths);
    for (const ufbx_material* material : file->materials) {
        if (material->textures.count > 0 && material->element.connections_src.count > 0)
            FWGL_TRY(reader.read(material).status());
    }
    return std::vector(paths.begin(), paths.end());
}

} // namespace fwgl::fbx
