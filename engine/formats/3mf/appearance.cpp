#include "formats/3mf/appearance.hpp"

#include "core/color_space.hpp"
#include "formats/document/model_file.hpp"
#include "formats/image/image_type.hpp"

namespace fwgl::threemf {
namespace {

using Type = PropertyGroup::Type;
using Use = Appearance::Use;

/// A larger group of base materials is a palette, which is drawn with vertex colours and not with a mesh for each.
constexpr size_t maxSeparateMaterials = 256;

template <class Resource>
const Resource* findIn(const std::map<uint32_t, Resource>& resources, uint32_t id) {
    const auto found = resources.find(id);
    return found == resources.end() ? nullptr : &found->second;
}

/// Layers are blended in linear colour space.
Rgba blend(Rgba below, const Rgba& over, bool multiplies) {
    const double alpha = over[3] / 255.0;
    for (size_t i = 0; i < 3; ++i) {
        const double a = toLinear(below[i] / 255.0);
        const double b = toLinear(over[i] / 255.0);
        below[i] = toColorByte(toSrgb(multiplies ? a * b : a + ((b - a) * alpha)));
    }
    if (!multiplies) below[3] = toColorByte(alpha + (below[3] / 255.0 * (1 - alpha)));
    return below;
}

bool isOpaque(const ImageRecord& image) { return !mayHaveAlpha(asText(image.file)); }

bool leavesImage(const vec2& uv) { return std::min(uv.x, uv.y) < -1e-3F || std::max(uv.x, uv.y) > 1.001F; }

void addAbsorption(const dvec3& attenuation, double metresPerUnit, Settings& settings) {
    const double strongest = std::max({attenuation.r, attenuation.g, attenuation.b});
    if (strongest < 1e-9) return;
    // The Beer-Lambert law, over the distance that leaves 1/e of the most absorbed channel.
    Color color = white;
    for (int i = 0; i < 3; ++i) color[i] = toSrgb(std::exp(-attenuation[i] / strongest));
    settings.add("attenuationColor", color);
    settings.add("attenuationDistance", 1 / (strongest * metresPerUnit));
}

void addOverlays(std::span<const Appearance::Overlay> overlays, MaterialRecord& material) {
    for (size_t i = 0; i < overlays.size(); ++i) {
        material.maps.resize(static_cast<size_t>(MaterialMap::layer1) + i);
        material.maps.push_back(overlays[i].texture);
        if (overlays[i].multiplies) material.settings.add(i == 0 ? "layer1Blend" : "layer2Blend", LayerBlend::multiply);
    }
}

} // namespace

uint32_t Appearance::indexInLayer(size_t layer, uint32_t property) const {
    return group->type == Type::multi ? group->layerIndices[(property * layers.size()) + layer] : property;
}

bool Appearance::has(uint32_t property) const {
    if (property >= group->size) return false;
    for (size_t i = 0; i < layers.size(); ++i) {
        if (indexInLayer(i, property) >= layers[i].group->size) return false;
    }
    return true;
}

vec2 Appearance::apply(uint32_t property, Vertex& vertex) const {
    vec2 secondUv(0);
    for (size_t i = 0; i < layers.size(); ++i) {
        const auto& [source, use] = layers[i];
        const uint32_t index = indexInLayer(i, property);
        switch (use) {
        case Use::color:
            vertex.color = source->colors[index];
            // A colour's alpha counts only where it is mixed over another layer.
            if (source->type == Type::colors) vertex.color[3] = UINT8_MAX;
            break;
        case Use::mixedColor:
        case Use::multipliedColor:
            vertex.color = blend(vertex.color, source->colors[index], use == Use::multipliedColor);
            break;
        case Use::uv: vertex.uv = source->uvs[index]; break;
        case Use::secondUv: secondUv = source->uvs[index]; break;
        case Use::unused: break;
        }
    }
    return secondUv;
}

Appearances::Appearances(Package& package, Warnings& warnings, double metresPerUnit)
    : package_(&package), warnings_(&warnings), metresPerUnit_(metresPerUnit), plain_(defaultScanMaterial()) {}

Result<Appearance*> Appearances::find(const ModelPart& part, uint32_t groupId) {
    Appearance* const missing = nullptr;
    const PropertyGroup* group = findIn(part.groups, groupId);
    if (!group) return missing;
    Appearance& appearance = appearances_[group];
    if (!appearance.group) {
        appearance.group = group;
        if (group->type != Type::multi) FWGL_TRY(addLayer(part, appearance, *group, false));
        for (const auto& [id, multiplies] : group->layers) {
            const PropertyGroup* layer = findIn(part.groups, id);
            if (layer && layer->type != Type::multi) FWGL_TRY(addLayer(part, appearance, *layer, multiplies));
        }
    }
    return appearance.layers.size() < std::max<size_t>(group->layers.size(), 1) ? missing : &appearance;
}

/// The engine multiplies vertex colours by the texture, and then blends the overlays over that.
Status Appearances::addLayer(const ModelPart& part, Appearance& appearance, const PropertyGroup& group,
                             bool multiplies) {
    std::vector<Appearance::Layer>& layers = appearance.layers;
    // A layer that is multiplied straight onto a material hides it.
    const bool isBase =
        layers.empty() || (multiplies && layers.size() == 1 && layers[0].group->type == Type::materials);
    layers.push_back({&group});
    if (group.type == Type::uvs) return addTextureLayer(part, appearance, multiplies, isBase);
    if (isBase) layers.back().use = Use::color;
    else if (multiplies && appearance.overlays.empty()) layers.back().use = Use::multipliedColor;
    else if (appearance.textureCount() == 0) layers.back().use = Use::mixedColor;
    else warnOfLostLayer();
    return {};
}

Status Appearances::addTextureLayer(const ModelPart& part, Appearance& appearance, bool multiplies, bool isBase) {
    const PropertyGroup& group = *appearance.layers.back().group;
    FWGL_LET(texture, textureOf(part, group, isBase, 0));
    if (!texture) return {};
    const bool hidesLayersBelow = isBase || (!multiplies && isOpaque(*texture->image));
    if (hidesLayersBelow) {
        for (Appearance::Layer& layer : appearance.layers) layer.use = Use::unused;
        appearance.overlays.clear();
        appearance.texture.reset();
    }
    const size_t uvSet = appearance.textureCount();
    if (uvSet > 1) {
        warnOfLostLayer();
        return {};
    }
    appearance.layers.back().use = uvSet == 0 ? Use::uv : Use::secondUv;
    if (hidesLayersBelow || (multiplies && uvSet == 0 && isOpaque(*texture->image))) {
        appearance.texture = texture;
        return {};
    }
    FWGL_LET(overlay, textureOf(part, group, false, uvSet));
    appearance.overlays.push_back({overlay, multiplies});
    return {};
}

void Appearances::warnOfLostLayer() {
    warnOnce(
        *warnings_, ErrorCode::unsupportedFormat,
        {"Its multiproperties are shown without a layer: a third texture, or a colour that is blended over a texture."});
}

Result<std::shared_ptr<TextureRecord>> Appearances::textureOf(const ModelPart& part, const PropertyGroup& group,
                                                              bool ignoresAlpha, size_t uvSet) {
    const TextureResource* resource = findIn(part.textures, group.textureId);
    const std::string name = resource ? package_->resolve(resource->path, part.name) : "";
    std::shared_ptr<ImageRecord>& image = images_[{name, ignoresAlpha}];
    if (resource && !image && package_->has(name)) {
        FWGL_LET(bytes, package_->read(name));
        image = std::make_shared<ImageRecord>(resource->path.substr(resource->path.rfind('/') + 1));
        image->reading = image_flags::ignoreOrientation | (ignoresAlpha ? image_flags::ignoreAlpha : 0);
        image->owned = std::move(bytes);
        image->file = image->owned;
    }
    if (!resource || !image || image->file.empty()) {
        warnOnce(*warnings_, ErrorCode::invalidImage,
                 {"The texture ", resource ? quoted(resource->path) : concat({group.textureId}),
                  " is missing from the file."});
        return std::shared_ptr<TextureRecord>();
    }
    if (resource->hasBorder && std::ranges::any_of(group.uvs, leavesImage)) {
        warnOnce(*warnings_, ErrorCode::unsupportedFormat,
                 {"The texture ", quoted(resource->path), R"( has the tile style "none", which is drawn as "clamp".)"});
    }
    std::shared_ptr<TextureRecord>& texture = textures_[{resource, ignoresAlpha, uvSet}];
    if (!texture) {
        texture = std::make_shared<TextureRecord>(image, resource->settings);
        if (uvSet > 0) texture->settings.add("uvSet", uvSet);
    }
    return texture;
}

const DisplayProperties* Appearances::displayOf(const ModelPart& part, const PropertyGroup& group, uint32_t index) {
    if (group.displayId == none) return nullptr;
    const std::vector<DisplayProperties>* displays = findIn(part.displays, group.displayId);
    if (displays && index < displays->size()) return &(*displays)[index];
    const char* lost = group.type == Type::uvs ? "the metallic or specular maps of its textures"
                                               : "some display properties, which are missing from the file";
    warnOnce(*warnings_, ErrorCode::unsupportedFormat, {"It is shown without ", lost, "."});
    return nullptr;
}

const std::shared_ptr<MaterialRecord>& Appearances::materialOf(const ModelPart& part, Appearance& appearance,
                                                               uint32_t property) {
    const PropertyGroup& base = *appearance.layers[0].group;
    const uint32_t index = appearance.indexInLayer(0, property);
    const bool isSeparate = (base.type == Type::materials && base.size <= maxSeparateMaterials) ||
                            (base.type != Type::uvs && base.displayId != none);
    std::shared_ptr<MaterialRecord>& material = appearance.materials[isSeparate ? index : none];
    if (material) return material;
    const DisplayProperties* display = displayOf(part, base, index);
    if (!isSeparate && appearance.overlays.empty()) return material = plain_;
    material = defaultScanMaterial();
    if (isSeparate && index < base.names.size()) material->name = base.names[index];
    if (display) material->settings = display->settings;
    if (display && display->attenuation) addAbsorption(*display->attenuation, metresPerUnit_, material->settings);
    addOverlays(appearance.overlays, *material);
    return material;
}

} // namespace fwgl::threemf
