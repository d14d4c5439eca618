#include <set>

#include "core/color_space.hpp"
#include "formats/gltf/reader/pointers.hpp"
#include "formats/gltf/reader/textures.hpp"
#include "formats/gltf/texture_transform.hpp"

namespace fwgl::gltf {
namespace {

/// A material's JSON.
struct MaterialJson {
    json::View core;
    json::View extensions = core["extensions"];

    [[nodiscard]] json::View ownerOf(const MaterialProperty& property) const {
        return *property.extension ? extensions[property.extension] : core;
    }
};

/// The factor's alpha fades a BLEND material, counts toward the cutoff of a MASK one, and means nothing to an OPAQUE
/// one.
void addBaseFactor(cgltf_alpha_mode mode, dvec4 tint, double alpha, Settings& settings) {
    if (mode == cgltf_alpha_mode_blend) settings.add("opacity", alpha);
    if (mode == cgltf_alpha_mode_mask) tint.a = alpha;
    if (tint != white) settings.add("tint", tint);
}

void addFactor(const MaterialFactor& factor, json::View value, Settings& settings) {
    dvec4 numbers = numbersIn(value, factor.gltfDefault);
    for (int i = 0; i < 3; ++i) numbers[i] = factor.fromGltf(numbers[i]);
    if (std::isnan(numbers.x)) return;
    if (factor.type == MaterialFactor::Type::color) settings.add(factor.name, dvec4(dvec3(numbers), 1));
    else if (factor.type != MaterialFactor::Type::y) settings.add(factor.name, numbers.x);
    else settings.back().value = dvec4(settings.number(factor.name), numbers.x, 0, 0);
}

Workflow workflowOf(const cgltf_material& material, bool isImported) {
    if (isImported) return Workflow::classic;
    if (material.unlit) return Workflow::unlit;
    return material.has_pbr_specular_glossiness ? Workflow::specularGlossiness : Workflow::metallicRoughness;
}

/// The pointers of the textureInfos whose transforms are animated.
std::set<std::string> findAnimatedTextures(const cgltf_data& data) {
    std::set<std::string> found;
    for (const cgltf_animation& animation : std::span(data.animations, data.animations_count)) {
        for (const cgltf_animation_channel& channel : std::span(animation.channels, animation.channels_count)) {
            const std::string pointer = pointerIn(channel);
            if (const size_t end = pointer.find(transformPath); end != std::string::npos)
                found.insert(pointer.substr(0, end));
        }
    }
    return found;
}

class MaterialReader {
public:
    MaterialReader(File& file, const ReadOptions& options, const MetadataReader& metadata, Warnings& warnings)
        : options_(&options), metadata_(&metadata), warnings_(&warnings), textures_(file, options, metadata, warnings),
          animatedTextures_(findAnimatedTextures(*file)), hasVariants_(file->variants_count > 0) {}

    Result<MaterialBinding> read(const cgltf_material& material, const MaterialJson& json, size_t index) {
        index_ = index;
        MaterialBinding binding{std::make_shared<MaterialRecord>(textOf(material.name))};
        binding.material->metadata = metadata_->of(material);
        binding.workflow = workflowOf(material, options_->isImported);
        const bool hasOnlyDiffuse = material.has_pbr_specular_glossiness && !material.has_pbr_metallic_roughness;
        const Workflow ofBase = hasOnlyDiffuse ? Workflow::specularGlossiness : binding.workflow;
        const json::View base = json.core[baseTexturePath(ofBase)];
        binding.uvSets = chooseUvSets(json, base, binding.workflow);
        const bool isOpaque = material.alpha_mode == cgltf_alpha_mode_opaque && !options_->isImported;
        FWGL_LET(texture, readTexture(base, baseTexturePath(ofBase), isOpaque, binding));
        binding.texture = texture;

        const dvec4 factor = glm::clamp(numbersIn(json.core[baseColorPath(ofBase)], 1), 0.0, 1.0);
        if (options_->isImported) readClassic(material, factor, binding);
        else readPhysical(material, factor, binding);
        binding.material->settings.add("doubleSided", material.double_sided != 0);
        readFactors(json, binding);
        FWGL_TRY(readMaps(json, binding));
        return binding;
    }

private:
    static void readPhysical(const cgltf_material& material, const dvec4& factor, MaterialBinding& binding) {
        Settings& settings = binding.material->settings;
        const dvec4 color(toSrgb(factor.r), toSrgb(factor.g), toSrgb(factor.b), 1);
        if (!binding.texture) binding.color = color;
        addBaseFactor(material.alpha_mode, binding.texture ? color : white, factor.a, settings);
        settings.add("model", material.unlit ? ShadingModel::unlit : ShadingModel::pbr);
        settings.add("alphaMode", static_cast<int>(material.alpha_mode) + 1);
    }

    /// In older formats colours are sRGB, and a texture replaces the colour.
    static void readClassic(const cgltf_material& material, const dvec4& factor, MaterialBinding& binding) {
        Settings& settings = binding.material->settings;
        if (!binding.texture) binding.color = dvec4(dvec3(factor), 1);
        // Some write an opacity of 0 for opaque.
        if (factor.a > 0) settings.add("opacity", factor.a);
        // The texture multiplies the emissive colour too, which by itself would wash the texture out.
        const auto& [red, green, blue] = material.emissive_factor;
        if (!material.unlit && !binding.texture)
            settings.add("emissive", glm::clamp(dvec4(red, green, blue, 1), 0.0, 1.0));
        // Assimp makes a roughness of 1 - sqrt(shininess / 1000).
        const double smoothness =
            std::clamp(material.has_pbr_specular_glossiness && !material.has_pbr_metallic_roughness
                           ? double{material.pbr_specular_glossiness.glossiness_factor}
                           : 1.0 - material.pbr_metallic_roughness.roughness_factor,
                       0.0, 1.0);
        settings.add("specular", dvec4(dvec3(smoothness > 0 ? 0.25 : 0), 1));
        settings.add("shininess", std::max(1000 * smoothness * smoothness, 8.0));
    }

    void readFactors(const MaterialJson& json, MaterialBinding& binding) const {
        for (const MaterialFactor& factor : materialFactors()) {
            const json::View owner = json.ownerOf(factor);
            const std::string_view texture = factor.texturePath();
            const bool isCore = *factor.extension == '\0' && texture.empty();
            if (factor.appliesTo(binding.workflow) &&
                (isCore ? !options_->isImported : static_cast<bool>(owner[texture])))
                addFactor(factor, owner[factor.path], binding.material->settings);
        }
    }

    Status readMaps(const MaterialJson& json, MaterialBinding& binding) {
        auto& maps = binding.material->maps;
        for (const MaterialTexture& each : materialTextures()) {
            const json::View info = json.ownerOf(each)[each.path];
            if (!info || !each.appliesTo(binding.workflow)) continue;
            FWGL_LET(map, readTexture(info, each.fullPath(), !each.isInAlpha, binding));
            maps.resize(std::max(maps.size(), each.map + 1));
            maps[each.map] = map;
        }
        return {};
    }

    /// A mesh keeps two sets. A primitive's variants share its vertices, so there the first two keep their order.
    [[nodiscard]] std::array<int, 2> chooseUvSets(const MaterialJson& json, json::View base, Workflow workflow) const {
        std::vector<int> sets;
        const auto add = [&](int set) {
            if (std::ranges::find(sets, set) == sets.end()) sets.push_back(set);
        };
        if (base) add(uvSetOf(base));
        for (const MaterialTexture& each : materialTextures()) {
            const json::View info = json.ownerOf(each)[each.path];
            if (info && each.appliesTo(workflow)) add(uvSetOf(info));
        }
        if ((hasVariants_ || !base) && std::ranges::all_of(sets, [](int set) { return set < 2; })) return {0, 1};
        add(0);
        add(1);
        return {sets[0], sets[1]};
    }

    Result<std::shared_ptr<TextureRecord>> readTexture(json::View info, std::string_view path, bool ignoresAlpha,
                                                       const MaterialBinding& binding) {
        if (!info) return std::shared_ptr<TextureRecord>();
        const int set = uvSetOf(info);
        const std::string pointer = concat({"/materials/", index_, "/", path});
        if (set == binding.uvSets[0] || set == binding.uvSets[1])
            return textures_.read(info, {ignoresAlpha, set != binding.uvSets[0], animatedTextures_.contains(pointer)});
        warnings_->add(ErrorCode::unsupportedFormat, {"It is shown without ", pointer, ", which needs TEXCOORD_", set,
                                                      ": a material can use only two UV sets."});
        return std::shared_ptr<TextureRecord>();
    }

    const ReadOptions* options_;
    const MetadataReader* metadata_;
    Warnings* warnings_;
    TextureReader textures_;
    std::set<std::string> animatedTextures_;
    bool hasVariants_;
    size_t index_ = 0;
};

} // namespace

Result<std::vector<MaterialBinding>> readMaterials(File& file, const ReadOptions& options,
                                                   const MetadataReader& metadata, Warnings& warnings) {
    MaterialReader reader(file, options, metadata, warnings);
    const size_t count = file->materials_count;
    std::vector<json::View> sources = count > 0 ? file.json()["materials"].children() : std::vector<json::View>();
    sources.resize(count + 1);
    const cgltf_material plain{.pbr_metallic_roughness = {.roughness_factor = 1}};
    std::vector<MaterialBinding> bindings;
    for (size_t i = 0; i <= count; ++i) {
        FWGL_LET(binding, reader.read(i < count ? file->materials[i] : plain, {sources[i]}, i));
        bindings.push_back(std::move(binding));
    }
    return bindings;
}

} // namespace fwgl::gltf
