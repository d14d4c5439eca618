#include "formats/gltf/writer/materials.hpp"

#include "formats/gltf/json_view.hpp"
#include "formats/gltf/texture_transform.hpp"
#include "formats/gltf/writer/base_color.hpp"

namespace fwgl::gltf {
namespace {

/// The roughness whose highlight is about the size of the Phong material's.
double roughnessOf(const Settings& phong) {
    if (dvec3(phong.find("specular").value_or(white)) == dvec3(0)) return 1;
    return std::pow(2 / (phong.number("shininess", Material().shininess) + 2), 0.25);
}

const MaterialRecord& materialOf(const NodeRecord& node) {
    static const MaterialRecord plain;
    return node.material ? *node.material : plain;
}

bool areAligned(const TextureRecord& a, const TextureRecord& b) {
    const TextureSettings first = mappingOf(a);
    const TextureSettings second = mappingOf(b);
    return uvMatrix(first) == uvMatrix(second) && first.uvSet == second.uvSet;
}

bool isInGltf(size_t map) {
    return map == static_cast<size_t>(MaterialMap::bump) ||
           std::ranges::any_of(materialTextures(), [&](const MaterialTexture& each) { return each.map == map; });
}

/// One number or colour of a material, as JSON. Empty if it is unset.
std::string formatFactor(const MaterialFactor& factor, const Settings& settings) {
    const dvec4 value = settings.find(factor.name).value_or(dvec4(factor.initial));
    const double number = factor.type == MaterialFactor::Type::y ? value.y : value.x;
    if (std::isnan(number)) return "";
    if (factor.type != MaterialFactor::Type::color)
        return formatNumber(number == factor.zeroMeans ? 0 : factor.toGltf(number));
    const vec3 color(factor.toGltf(value.r), factor.toGltf(value.g), factor.toGltf(value.b));
    return json::numbers({&color.x, 3});
}

/// The node as another variant shows it. As in the engine, what the present variant did not give it stays.
NodeRecord withMapping(const NodeRecord& node, const VariantMapping& present, const VariantMapping& wanted) {
    NodeRecord changed = node;
    if (node.material == present.material) changed.material = wanted.material;
    if (node.texture == present.texture) changed.texture = wanted.texture;
    if (node.settings.find("color").value_or(white) != present.color) return changed;
    changed.settings.clear();
    changed.settings.add("color", wanted.color);
    return changed;
}

} // namespace

TextureSettings mappingOf(const TextureRecord& texture) {
    const Settings& settings = texture.settings;
    TextureSettings mapping;
    mapping.wrapU = static_cast<Wrap>(settings.number("wrapU"));
    mapping.wrapV = static_cast<Wrap>(settings.number("wrapV"));
    mapping.filter = static_cast<Filter>(settings.number("filter"));
    mapping.mipmaps = settings.number("mipmaps", 1) != 0;
    mapping.tiling = settings.find("tiling").value_or(dvec4(1));
    mapping.offset = settings.find("offset").value_or(dvec4(0));
    mapping.rotation = settings.number("rotation");
    mapping.tilesFirst = settings.number("tilesFirst") != 0;
    mapping.uvSet = static_cast<uint32_t>(settings.number("uvSet"));
    return mapping;
}

Workflow workflowOf(const NodeRecord& node) {
    const Settings& settings = materialOf(node).settings;
    if (settings.is("model", ShadingModel::shadow)) return Workflow::unlit;
    if (settings.is("model", ShadingModel::unlit) || node.mesh->topology != Topology::triangles) return Workflow::unlit;
    if (!settings.is("model", ShadingModel::pbr)) return Workflow::classic;
    return settings.find("glossiness") ? Workflow::specularGlossiness : Workflow::metallicRoughness;
}

/// Builds the JSON of one material.
class MaterialWriter::Draft {
public:
    Draft(MaterialWriter& writer, const NodeRecord& node)
        : writer_(&writer), output_(writer.output_), node_(&node), record_(&materialOf(node)),
          workflow_(workflowOf(node)) {}

    Result<WrittenMaterial> write(bool hasTranslucentVertices, std::string_view group) {
        const BaseColor base =
            baseColorOf(*output_, *node_, settings(), workflow_ == Workflow::unlit, hasTranslucentVertices);
        usage_.dropsVertexAlpha = base.dropsVertexAlpha;
        FWGL_TRY(addBaseColor(base, Workflow::metallicRoughness));
        if (workflow_ == Workflow::specularGlossiness) FWGL_TRY(addBaseColor(base, workflow_));
        FWGL_TRY(addMaps());
        FWGL_LET(isConverted, addNormals());
        addFactors(base.mode);
        if (isConverted) tree_.set("normalTexture/scale", 1);
        FWGL_TRY(ensureTangentSpace());
        addCoreModel();
        if (!record_->name.empty()) tree_.set("name", json::text(record_->name));
        if (base.mode != AlphaMode::opaque)
            tree_.set("alphaMode", json::text(base.mode == AlphaMode::mask ? "MASK" : "BLEND"));
        if (settings().number("doubleSided") != 0) tree_.set("doubleSided", "true");
        if (workflow_ == Workflow::unlit)
            tree_.set(concat({"extensions/", output_->useExtension("KHR_materials_unlit")}), "{}");
        addMetadata();

        usage_.material =
            output_->addOnce("materials", tree_.object(), concat({group, writer_->animated_->assetGroupOf(*node_)}));
        for (const auto& [pointers, path, factor] : animated_)
            pointers->try_emplace(concat({"/materials/", usage_.material, "/", path}), factor);
        return usage_;
    }

private:
    struct AnimatedMember {
        AnimatedAssets::Pointers* pointers = nullptr;
        std::string path;
        const MaterialFactor* factor = nullptr;
    };

    [[nodiscard]] const Settings& settings() const { return record_->settings; }
    [[nodiscard]] const TextureRecord* mapAt(size_t map) const {
        return map < record_->maps.size() ? record_->maps[map].get() : nullptr;
    }

    Status addBaseColor(const BaseColor& base, Workflow workflow) {
        tree_.set(baseColorPath(workflow), json::numbers({&base.factor.x, 4}));
        if (!base.texture) return {};
        // Variants share their UVs.
        const bool mayBake = !node_->details || node_->details->mappings.empty();
        return addTexture(baseTexturePath(workflow), *base.texture, base.texture->image.get(), base.cutoff, mayBake);
    }

    /// Writes a textureInfo with the texture's sampler and transform. It adds nothing if there is no image to write.
    Status addTexture(const std::string& path, const TextureRecord& texture, const ImageRecord* image,
                      std::optional<double> cutoff = {}, bool mayBake = false) {
        if (!image) return {};
        const TextureSettings mapping = mappingOf(texture);
        FWGL_LET(index, writer_->images_.writeTexture(*image, mapping, cutoff));
        if (!index) return {};
        tree_.set(path + "/index", static_cast<double>(*index));
        usage_.usesUvs = true;
        usage_.usesSecondUvs |= mapping.uvSet != 0;
        if (mapping.uvSet != 0) tree_.set(path + "/texCoord", 1);
        AnimatedAssets::Pointers* pointers = writer_->animated_->pointersOf(&texture);
        if (pointers) animated_.push_back({pointers, path});
        if (!mapping.tilesFirst && mapping.rotation != 0 && mapping.tiling.x != mapping.tiling.y) {
            if (mayBake && mapping.uvSet == 0 && !pointers) {
                usage_.baked = &texture;
                return {};
            }
            output_->warn({"glTF tiles a texture before it rotates it, so ", quoted(image->source),
                           " is written as if it had tilesFirst."});
        }
        addTransform(path, mapping, pointers != nullptr);
        return {};
    }

    /// A clip can only point into an extension that is there.
    void addTransform(const std::string& path, const TextureSettings& mapping, bool isAnimated) {
        const vec2 offset = offsetToGltf(mapping.offset, mapping.tiling, mapping.rotation);
        const vec2 scale = mapping.tiling;
        const std::string prefix = concat({path, transformPath});
        if (offset != vec2(0) || isAnimated) tree_.set(prefix + "offset", json::numbers({&offset.x, 2}));
        if (mapping.rotation != 0) tree_.set(prefix + "rotation", -mapping.rotation * radiansPerDegree);
        if (scale != vec2(1)) tree_.set(prefix + "scale", json::numbers({&scale.x, 2}));
        if (tree_.has(path + "/extensions")) output_->useExtension("KHR_texture_transform");
    }

    Status addMaps() {
        bool losesAny = settings().number("wireframe") != 0;
        for (size_t map = 0; map < record_->maps.size(); ++map) losesAny |= mapAt(map) != nullptr && !isInGltf(map);
        if (losesAny)
            output_->warn(
                {"glTF has no layers, faces, custom shaders or wireframes, so materials are written without them."});
        if (workflow_ == Workflow::classic && mapAt(static_cast<size_t>(MaterialMap::specularColor)))
            output_->warn({"glTF has no classic lighting models, so their specular maps are left out."});
        for (const MaterialTexture& each : materialTextures()) {
            const bool isNormalMap = each.map == static_cast<size_t>(MaterialMap::normal);
            if (mapAt(each.map) && !isNormalMap && each.appliesTo(workflow_) && !tree_.has(each.fullPath()))
                FWGL_TRY(addMap(each));
        }
        return {};
    }

    Status addMap(const MaterialTexture& map) {
        const TextureRecord& texture = *mapAt(map.map);
        const auto partner = std::ranges::find_if(materialTextures(), [&](const MaterialTexture& each) {
            return each.map != map.map && std::string_view(each.path) == map.path;
        });
        if (partner == materialTextures().end()) {
            // The file has whatever alpha the engine was told to ignore.
            const bool isOpaque = map.isInAlpha && (texture.image->reading & image_flags::ignoreAlpha) != 0;
            return addTexture(map.fullPath(), texture, texture.image.get(),
                              isOpaque ? std::optional(0.0) : std::nullopt);
        }
        const TextureRecord* other = mapAt(partner->map);
        if (other && !areAligned(texture, *other))
            output_->warn(
                {"glTF has one texture for ", map.name, " and ", partner->name, ", which is placed as the first is."});
        std::array<const ImageRecord*, 2> images{texture.image.get(), other ? other->image.get() : nullptr};
        if (map.isInAlpha) std::swap(images[0], images[1]);
        FWGL_LET(packed, writer_->derived_.pack(images[0], images[1]));
        return addTexture(map.fullPath(), texture, packed ? packed : images[0]);
    }

    /// Writes the normal map, with any bump map added to it. True if so, in which case the image has their scales in
    /// it.
    Result<bool> addNormals() {
        const TextureRecord* normal = mapAt(static_cast<size_t>(MaterialMap::normal));
        const TextureRecord* bump = mapAt(static_cast<size_t>(MaterialMap::bump));
        if (bump && normal && !areAligned(*bump, *normal)) {
            output_->warn(
                {"glTF has no bump maps, so one that is placed differently from its normal map is left out."});
            bump = nullptr;
        }
        if (bump) {
            FWGL_LET(image, writer_->derived_.normals(bump, settings().number("bumpScale", Material().bumpScale),
                                                      normal ? normal->image.get() : nullptr,
                                                      settings().number("normalScale", 1)));
            FWGL_TRY(addTexture("normalTexture", *bump, image));
            if (tree_.has("normalTexture")) return true;
        }
        if (normal) FWGL_TRY(addTexture("normalTexture", *normal, normal->image.get()));
        return false;
    }

    /// An extension is written whole if any of its properties is set or animated.
    void addFactors(AlphaMode mode) {
        std::string used;
        for (const MaterialFactor& factor : materialFactors()) {
            if (settings().find(factor.name) || writer_->animated_->pointersOf(record_, factor.name) ||
                tree_.has(concat({"extensions/", factor.extension})))
                used += concat({" ", factor.appliesTo(workflow_) ? factor.extension : ""});
        }
        for (const MaterialFactor& factor : materialFactors()) {
            if (!factor.appliesTo(workflow_) || (*factor.extension && indexOfWord(used, factor.extension) < 0))
                continue;
            if (*factor.extension) output_->useExtension(factor.extension);
            if (mode == AlphaMode::mask || std::string_view(factor.path) != "alphaCutoff") addFactor(factor);
        }
    }

    void addFactor(const MaterialFactor& factor) {
        const std::string path = factor.fullPath();
        if (!factor.texturePath().empty() && !tree_.has(path.substr(0, path.rfind('/')))) return;
        const std::string value = formatFactor(factor, settings());
        if (value.empty()) return;
        AnimatedAssets::Pointers* pointers = writer_->animated_->pointersOf(record_, factor.name);
        if (pointers) animated_.push_back({pointers, path, &factor});
        if (pointers || *factor.extension || value != "[0,0,0]") tree_.set(path, value);
    }

    /// For the models that glTF's core lacks, this gives it the nearest that it has.
    void addCoreModel() {
        const bool isPhong = !settings().is("model", ShadingModel::pbr) && !settings().is("model", ShadingModel::unlit);
        if (!isPhong && workflow_ != Workflow::specularGlossiness) return;
        tree_.set("pbrMetallicRoughness/metallicFactor", 0.0);
        tree_.set("pbrMetallicRoughness/roughnessFactor",
                  isPhong ? roughnessOf(settings()) : 1 - settings().number("glossiness"));
    }

    /// glTF allows anisotropy and a clear coat's normal map only with tangents, or with a normal map to derive them
    /// for.
    Status ensureTangentSpace() {
        const bool needsOne = tree_.has("extensions/KHR_materials_anisotropy") ||
                              tree_.has("extensions/KHR_materials_clearcoat/clearcoatNormalTexture");
        if (!needsOne || tree_.has("normalTexture") || !node_->mesh->tangents.empty()) return {};
        FWGL_LET(flat, writer_->derived_.normals(nullptr, 0, nullptr, 0));
        return addTexture("normalTexture", TextureRecord(), flat);
    }

    void addMetadata() {
        const std::string text = output_->metadata.refer({}, record_->metadata, MetadataSubject::itself).json();
        const std::vector<json::View> members = json::View(text).children();
        for (size_t i = 0; i < members.size(); i += 2)
            tree_.set(concat({"extensions/", members[i].string()}), members[i + 1].text());
    }

    MaterialWriter* writer_;
    GlbBuilder* output_;
    const NodeRecord* node_;
    const MaterialRecord* record_;
    Workflow workflow_;
    json::Tree tree_;
    WrittenMaterial usage_;
    std::vector<AnimatedMember> animated_;
};

Result<WrittenMaterial> MaterialWriter::write(const NodeRecord& node, bool hasTranslucentVertices,
                                              std::string_view group) {
    FWGL_LET(usage, Draft(*this, node).write(hasTranslucentVertices, group));
    if (model_ && node.details && !node.details->mappings.empty())
        FWGL_TRY(writeVariants(node, hasTranslucentVertices, group, usage));
    return usage;
}

/// The primitive's own material is the one that it shows now, so every variant gets a mapping.
Status MaterialWriter::writeVariants(const NodeRecord& node, bool hasTranslucentVertices, std::string_view group,
                                     WrittenMaterial& usage) {
    const std::vector<std::string>& names = model_->variants;
    std::vector<const VariantMapping*> byVariant(names.size() + 1, node.details->mappings.data());
    for (const VariantMapping& mapping : node.details->mappings) {
        if (mapping.variant < byVariant.size()) byVariant[mapping.variant] = &mapping;
    }
    const auto chosen = static_cast<size_t>(std::ranges::find(names, model_->variant) - names.begin());
    const VariantMapping& present = *byVariant[(chosen + 1) % byVariant.size()];
    std::map<size_t, json::Array> byMaterial;
    bool keepsDefault = present.material == byVariant[0]->material;
    for (size_t i = 0; i < names.size(); ++i) {
        const NodeRecord changed = withMapping(node, present, *byVariant[i + 1]);
        FWGL_LET(written, Draft(*this, changed).write(hasTranslucentVertices, group));
        byMaterial[written.material].add(concat({output_->addVariant(names[i])}));
        usage.usesUvs |= written.usesUvs;
        usage.usesSecondUvs |= written.usesSecondUvs;
        keepsDefault |= byVariant[i + 1]->material == byVariant[0]->material;
    }
    if (!keepsDefault) {
        output_->warn({"glTF cannot say which variant is chosen, so ", quoted(model_->variant),
                       " is written in place of the model's default materials."});
    }
    json::Array mappings;
    for (const auto& [material, variants] : byMaterial)
        mappings.add(json::Object().add("material", material).add("variants", variants).json());
    usage.primitiveExtensions.add("KHR_materials_variants", json::Object().add("mappings", mappings));
    return {};
}

} // namespace fwgl::gltf
