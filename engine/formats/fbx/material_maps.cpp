#include "formats/fbx/material_maps.hpp"

namespace fwgl::fbx {
namespace {

/// A packed image stays in memory as pixels, and maps of data show little of any finer detail.
constexpr int longestDataSide = 2048;

bool showSameFile(const ufbx_texture* a, const ufbx_texture* b) { return a && b && fileKeyOf(*a) == fileKeyOf(*b); }

std::optional<LayerBlend> blendOf(ufbx_blend_mode mode) {
    if (mode == UFBX_BLEND_MULTIPLY) return LayerBlend::multiply;
    if (mode == UFBX_BLEND_ADDITIVE || mode == UFBX_BLEND_LINEAR_DODGE) return LayerBlend::add;
    const bool covers = mode == UFBX_BLEND_TRANSLUCENT || mode == UFBX_BLEND_OVER || mode == UFBX_BLEND_REPLACE;
    return covers ? std::optional(LayerBlend::normal) : std::nullopt;
}

/// A shader also has textures that are switched off, and its own look-up tables.
bool isShown(const ufbx_material& material, const ufbx_texture* texture) {
    if (!material.features.pbr.enabled || material.shader_type == UFBX_SHADER_BLENDER_PHONG) return true;
    return std::ranges::any_of(
        material.pbr.maps, [&](const ufbx_material_map& map) { return map.texture == texture && map.texture_enabled; });
}

} // namespace

const ufbx_texture* imageIn(const ufbx_material_map& map) {
    return map.texture && map.texture_enabled ? imageIn(*map.texture) : nullptr;
}

void MaterialMaps::noteUse(const ufbx_texture* texture) {
    if (texture) usedFiles_.insert(fileKeyOf(*texture));
}

void MaterialMaps::set(MaterialMap slot, std::shared_ptr<TextureRecord> texture) {
    auto& maps = binding_->material->maps;
    const auto index = static_cast<size_t>(slot);
    maps.resize(std::max(maps.size(), index + 1));
    maps[index] = std::move(texture);
    binding_->hasNormalMap |= slot == MaterialMap::normal || slot == MaterialMap::bump;
}

std::shared_ptr<TextureRecord> MaterialMaps::textureOf(const std::shared_ptr<ImageRecord>& image,
                                                       const ufbx_texture& mapping) {
    noteUse(&mapping);
    const std::string_view name = laterUvSets_->contains(textOf(mapping.uv_set)) ? textOf(mapping.uv_set) : "";
    std::vector<std::string_view>& sets = binding_->uvSets;
    const auto index = static_cast<size_t>(std::ranges::find(sets, name) - sets.begin());
    if (index == sets.size() && index < 2) sets.push_back(name);
    hasThirdUvSet_ |= index == 2;
    return textures_->textureOf(image, mapping, index == 1);
}

Result<bool> MaterialMaps::addBase(const ufbx_material_map& color, const ufbx_texture* opacity, bool isPhysical) {
    const ufbx_texture* base = imageIn(color);
    bool hasOpacity = showSameFile(base, opacity);
    noteUse(opacity);
    if (opacity && !hasOpacity) {
        const ChannelSource rgb{base, Sampling::sameChannel};
        FWGL_LET(packed, textures_->pack({rgb, rgb, rgb, {opacity, Sampling::alphaOrGrey}}, limits::imageSide));
        hasOpacity = packed.hasChannel[3] && (!base || packed.hasChannel[0]);
        if (hasOpacity) binding_->texture = textureOf(packed.image, base ? *base : *opacity);
    }
    if (!base) return hasOpacity;
    if (!binding_->texture) {
        // A physical shader is clear only where its opacity says so. Exporters of Phong often leave that link out.
        FWGL_LET(image, textures_->imageOf(*base, isPhysical && !opacity));
        binding_->texture = textureOf(image, *base);
    }
    FWGL_TRY(addLayers(*color.texture));
    return hasOpacity;
}

Status MaterialMaps::addLayers(const ufbx_texture& layered) {
    for (size_t i = 1; i < std::min<size_t>(layered.layers.count, 3); ++i) {
        const ufbx_texture_layer& layer = layered.layers[i];
        const ufbx_texture* texture = imageIn(*layer.texture);
        const std::optional<LayerBlend> blend = blendOf(layer.blend_mode);
        if (!texture || !blend) continue;
        FWGL_LET(image, textures_->imageOf(*texture, false));
        set(i == 1 ? MaterialMap::layer1 : MaterialMap::layer2, textureOf(image, *texture));
        binding_->material->settings.add(concat({"layer", i, "Blend"}), *blend);
        binding_->material->settings.add(concat({"layer", i, "Opacity"}), clamped(layer.alpha, 0, 1));
    }
    return {};
}

Status MaterialMaps::add(MaterialMap slot, const ufbx_texture* texture) {
    if (!texture) return {};
    FWGL_LET(image, textures_->imageOf(*texture, true));
    set(slot, textureOf(image, *texture));
    return {};
}

Result<RoughnessMaps> MaterialMaps::addMetallicRoughness(const ChannelSource& roughness, const ufbx_texture* metalness,
                                                         bool isMetallic) {
    if (!roughness.texture && !metalness) return RoughnessMaps();
    // One image for both is packed already. And where nothing is metal, the blue channel does not matter.
    const bool fitsAsItIs = metalness ? showSameFile(roughness.texture, metalness) : !isMetallic;
    if (fitsAsItIs && roughness.sampling == Sampling::grey) {
        FWGL_TRY(add(MaterialMap::metallicRoughness, roughness.texture));
        return RoughnessMaps{true, metalness != nullptr};
    }
    FWGL_LET(packed, textures_->pack({ChannelSource(), roughness, {metalness}, {}}, longestDataSide));
    noteUse(roughness.texture);
    noteUse(metalness);
    const ufbx_texture* mapping = roughness.texture ? roughness.texture : metalness;
    if (packed.image) set(MaterialMap::metallicRoughness, textureOf(packed.image, *mapping));
    return RoughnessMaps{packed.hasChannel[1], packed.hasChannel[2]};
}

Result<bool> MaterialMaps::addGlossiness(const ChannelSource& glossiness) {
    if (!glossiness.texture) return false;
    FWGL_LET(packed, textures_->pack({ChannelSource(), {}, {}, glossiness}, longestDataSide));
    noteUse(glossiness.texture);
    if (packed.image) set(MaterialMap::glossiness, textureOf(packed.image, *glossiness.texture));
    return packed.hasChannel[3];
}

void MaterialMaps::warnOfUnused(const ufbx_material& material, Warnings& warnings) const {
    const std::string name = quoted(textOf(material.name));
    const auto isUnused = [&](const ufbx_texture* each) { return !usedFiles_.contains(fileKeyOf(*each)); };
    for (const auto& [property, shaderProperty, texture] : material.textures) {
        if (!isShown(material, texture)) continue;
        const auto* const unused = std::ranges::find_if(texture->file_textures, isUnused);
        const bool isImage = imageIn(*texture) != nullptr;
        if (isImage && unused == texture->file_textures.end()) continue;
        warnings.add(ErrorCode::unsupportedFormat,
                     {"The material ", name, " is drawn without its ", textOf(property), " texture ",
                      quoted(isImage ? pathOf(**unused) : textOf(texture->name)),
                      isImage ? "." : ", which has no image."});
    }
    if (hasThirdUvSet_)
        warnings.add(ErrorCode::unsupportedFormat, {"The material ", name, " uses more UV sets than two."});
}

} // namespace fwgl::fbx
