#include "core/color_space.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "formats/gltf/sampler_codes.hpp"

namespace fwgl::gltf {
namespace {

/// cgltf gives infinity for a number that is too large.
double usable(double number, double low = -largestNumber, double high = largestNumber) {
    return std::isnan(number) ? std::clamp(0.0, low, high) : std::clamp(number, low, high);
}

Wrap wrapOf(int mode) {
    if (mode == code::clampToEdge) return Wrap::clamp;
    return mode == code::mirroredRepeat ? Wrap::mirror : Wrap::repeat;
}

int uvSetOf(const cgltf_texture_view& view) {
    return view.has_transform && view.transform.has_texcoord ? view.transform.texcoord : view.texcoord;
}

/// Reads KHR_texture_transform. glTF's v axis points down, and its rotation is about the top left corner.
void addTextureTransform(const cgltf_texture_transform& transform, Settings& settings) {
    TextureSettings mapping;
    mapping.tiling = {usable(transform.scale[0]), usable(transform.scale[1])};
    mapping.rotation = usable(-transform.rotation / radiansPerDegree);
    mapping.tilesFirst = mapping.rotation != 0 && mapping.tiling.x != mapping.tiling.y;
    const auto [u, v] = uvMatrix(mapping);
    settings.add("tiling", mapping.tiling);
    settings.add("rotation", mapping.rotation);
    settings.add("tilesFirst", mapping.tilesFirst);
    settings.add("offset",
                 dvec2(usable(transform.offset[0] - u.y - u.z), usable(1.0 - transform.offset[1] - v.y - v.z)));
}

/// The factor's alpha fades a BLEND material, counts toward the cutoff of a MASK one, and means nothing to an OPAQUE
/// one.
void addFactor(cgltf_alpha_mode mode, dvec4 tint, double alpha, Settings& settings) {
    if (mode == cgltf_alpha_mode_blend) settings.add("opacity", usable(alpha, 0, 1));
    if (mode == cgltf_alpha_mode_mask) tint.a = usable(alpha, 0, 1);
    if (tint != white) settings.add("tint", tint);
}

class MaterialReader {
public:
    MaterialReader(File& file, const ReadOptions& options, Warnings& warnings)
        : file_(&file), options_(&options), warnings_(&warnings) {}

    Result<MaterialBinding> read(const cgltf_material& material) {
        const bool isGlossy = material.has_pbr_specular_glossiness && !material.has_pbr_metallic_roughness;
        const auto& metal = material.pbr_metallic_roughness;
        const auto& glossy = material.pbr_specular_glossiness;
        const cgltf_texture_view& base = isGlossy ? glossy.diffuse_texture : metal.base_color_texture;
        const float* factor = isGlossy ? &glossy.diffuse_factor[0] : &metal.base_color_factor[0];
        const bool isOpaque = material.alpha_mode == cgltf_alpha_mode_opaque && !options_->isImported;

        MaterialBinding binding{std::make_shared<MaterialRecord>(textOf(material.name))};
        binding.uvSets = {uvSetOf(base), uvSetOf(base) == 0 ? 1 : 0};
        FWGL_LET(texture, textureOf(base, isOpaque, false));
        binding.texture = texture;
        Settings& settings = binding.material->settings;
        // In older formats a texture replaces the colour, and some write an opacity of 0 for opaque.
        if (!texture) binding.color = colorOf(factor);
        if (!options_->isImported)
            addFactor(material.alpha_mode, texture ? colorOf(factor) : white, factor[3], settings);
        else if (factor[3] > 0) settings.add("opacity", usable(factor[3], 0, 1));
        // In older formats the texture multiplies the emissive colour too, which by itself would wash the texture out.
        // In an unlit material, the emissive colour is only a fallback for readers that lack the extension.
        if (!material.unlit && (!texture || !options_->isImported))
            settings.add("emissive", colorOf(&material.emissive_factor[0]));
        settings.add("doubleSided", material.double_sided != 0);

        const double roughness = usable(isGlossy ? 1 - glossy.glossiness_factor : metal.roughness_factor, 0, 1);
        if (options_->isImported) {
            // Assimp makes a roughness of 1 - sqrt(shininess / 1000).
            settings.add("specular", dvec4(dvec3(roughness < 1 ? 0.25 : 0), 1));
            settings.add("shininess", std::max(1000 * (1 - roughness) * (1 - roughness), 8.0));
        } else {
            settings.add("model", material.unlit ? ShadingModel::unlit : ShadingModel::pbr);
            settings.add("metallic", isGlossy ? 0 : usable(metal.metallic_factor, 0, 1));
            settings.add("roughness", roughness);
            settings.add("alphaMode", static_cast<int>(material.alpha_mode) + 1);
            settings.add("alphaCutoff", usable(material.alpha_cutoff, 0));
        }
        if (material.has_emissive_strength)
            settings.add("emissiveStrength", usable(material.emissive_strength.emissive_strength, 0));
        FWGL_TRY(readMaps(material, binding));
        return binding;
    }

private:
    [[nodiscard]] dvec4 colorOf(const float* factor) const {
        dvec4 color(1);
        for (int i = 0; i < 3; ++i) color[i] = options_->isImported ? usable(factor[i], 0, 1) : toSrgb(factor[i]);
        return color;
    }

    Status readMaps(const cgltf_material& material, MaterialBinding& binding) {
        for (const cgltf_texture_view* view :
             {&material.normal_texture, &material.pbr_metallic_roughness.metallic_roughness_texture,
              &material.occlusion_texture, &material.emissive_texture}) {
            const bool usesSecondSet = view->texture && uvSetOf(*view) != binding.uvSets[0];
            if (usesSecondSet) binding.uvSets[1] = uvSetOf(*view);
            FWGL_LET(map, textureOf(*view, true, usesSecondSet));
            binding.material->maps.push_back(map);
        }
        Settings& settings = binding.material->settings;
        if (material.normal_texture.texture) settings.add("normalScale", usable(material.normal_texture.scale));
        if (material.occlusion_texture.texture)
            settings.add("occlusionStrength", usable(material.occlusion_texture.scale, 0, 1));
        return {};
    }

    Result<std::shared_ptr<TextureRecord>> textureOf(const cgltf_texture_view& view, bool ignoresAlpha,
                                                     bool usesSecondSet) {
        std::shared_ptr<TextureRecord> none;
        if (!view.texture) return none;
        const cgltf_texture& source = *view.texture;
        const cgltf_image* image =
            source.webp_image && (options_->prefersWebp || !source.image) ? source.webp_image : source.image;
        if (!image) {
            warnings_->add(ErrorCode::unsupportedFormat, {"Texture ", &source - (*file_)->textures,
                                                          " has no PNG, JPEG or WebP image, and is left out."});
            return none;
        }
        FWGL_LET(record, imageOf(*image, ignoresAlpha));
        if (!record) return none;
        const auto& [offset, rotation, scale, hasSet, set] = view.transform;
        const auto transform = view.has_transform ? std::array{offset[0], offset[1], rotation, scale[0], scale[1]}
                                                  : std::array<float, 5>{0, 0, 0, 1, 1};
        auto& texture = textures_[{record.get(), source.sampler, transform, usesSecondSet}];
        if (texture) return texture;
        texture = std::make_shared<TextureRecord>(record);
        if (const cgltf_sampler* sampler = source.sampler) {
            texture->settings.add("wrapU", wrapOf(sampler->wrap_s));
            texture->settings.add("wrapV", wrapOf(sampler->wrap_t));
            texture->settings.add("filter", sampler->mag_filter == code::nearest ? Filter::nearest : Filter::linear);
            texture->settings.add("mipmaps",
                                  sampler->min_filter != code::nearest && sampler->min_filter != code::linear);
        }
        if (view.has_transform) addTextureTransform(view.transform, texture->settings);
        if (usesSecondSet) texture->settings.add("uvSet", 1);
        return texture;
    }

    Result<std::shared_ptr<ImageRecord>> imageOf(const cgltf_image& image, bool ignoresAlpha) {
        std::shared_ptr<ImageRecord>& record = images_[{&image, ignoresAlpha}];
        if (record) return record;
        const std::string_view uri = image.uri ? image.uri : "";
        const bool isInside = uri.empty() || uri.starts_with("data:");
        std::string source = textOf(isInside ? image.name : image.uri);
        if (options_->isImported && uri.starts_with("$texture_dummy")) {
            source = options_->unnamedImage;
            if (source.empty()) return record;
        }
        if (source.empty()) source = concat({"image ", &image - (*file_)->images});
        record = std::make_shared<ImageRecord>(source, options_->isImported,
                                               image_flags::ignoreOrientation |
                                                   (ignoresAlpha ? image_flags::ignoreAlpha : 0));
        if (!isInside) return record;
        if (Status status = readInside(image, *record); !status) {
            if (status.error().code != ErrorCode::invalidModel) return status;
            warnings_->add(ErrorCode::invalidImage,
                           {"The image ", quoted(source), " is left out. ", status.error().message});
            record.reset();
        }
        return record;
    }

    Status readInside(const cgltf_image& image, ImageRecord& record) {
        if (image.buffer_view) {
            FWGL_LET(bytes, file_->bytesOf(*image.buffer_view));
            record.file = bytes;
        } else if (image.uri) {
            FWGL_LET(bytes, decodeDataUri(image.uri));
            record.owned = std::move(bytes);
            record.file = record.owned;
        }
        return record.file.empty() ? invalidGltf({"It has no bytes."})
                                   : file_->charge(static_cast<double>(record.file.size()));
    }

    File* file_;
    const ReadOptions* options_;
    Warnings* warnings_;
    std::map<std::pair<const cgltf_image*, bool>, std::shared_ptr<ImageRecord>> images_;
    std::map<std::tuple<const ImageRecord*, const cgltf_sampler*, std::array<float, 5>, bool>,
             std::shared_ptr<TextureRecord>>
        textures_;
};

} // namespace

Result<std::vector<MaterialBinding>> readMaterials(File& file, const ReadOptions& options, Warnings& warnings) {
    MaterialReader reader(file, options, warnings);
    std::vector<MaterialBinding> bindings;
    for (const cgltf_material& material : std::span(file->materials, file->materials_count)) {
        FWGL_LET(binding, reader.read(material));
        bindings.push_back(std::move(binding));
    }
    FWGL_LET(plain, reader.read({.pbr_metallic_roughness = {.base_color_factor = {1, 1, 1, 1},
                                                            .metallic_factor = 1,
                                                            .roughness_factor = 1},
                                 .alpha_cutoff = 0.5F}));
    bindings.push_back(std::move(plain));
    return bindings;
}

} // namespace fwgl::gltf
