#include "formats/gltf/writer/base_color.hpp"

#include "formats/image/image_type.hpp"

namespace fwgl::gltf {
namespace {

/// An unlit material of glTF shows its base colour alone, which has to hold the emissive colour too.
void addEmissive(GlbBuilder& output, const NodeRecord& node, bool hasTexture, dvec4& color) {
    if (!node.material) return;
    const MaterialRecord& record = *node.material;
    const dvec4 emissive = record.settings.find("emissive").value_or(black);
    const double strength = record.settings.number("emissiveStrength", 1);
    if (dvec3(emissive) * strength == dvec3(0)) return;
    const auto map = static_cast<size_t>(MaterialMap::emissive);
    const auto isColored = [](const Vertex& vertex) { return vertex.color != Vertex().color; };
    if (hasTexture || (map < record.maps.size() && record.maps[map]) ||
        std::ranges::any_of(node.mesh->vertices, isColored)) {
        output.warn(
            {"glTF cannot add an emissive colour to an unlit texture or to vertex colours, so it is left out."});
        return;
    }
    const bool isLinear = record.settings.is("model", ShadingModel::pbr);
    for (int i = 0; i < 3; ++i) {
        color[i] = isLinear ? toSrgb(toLinear(color[i]) + (toLinear(emissive[i]) * strength))
                            : std::min(color[i] + (emissive[i] * strength), 1.0);
    }
}

/// A material's alpha in glTF's terms. Only BLEND can fade a material there, and it blends by the texture's and
/// vertices' alpha too.
struct WrittenAlpha {
    AlphaMode mode = AlphaMode::opaque;
    double factor = 1;
    /// For a faded opaque or mask material: the alpha cutoff that is baked into its image.
    std::optional<double> baked;
};

WrittenAlpha alphaOf(const NodeRecord& node, const Settings& settings, const TextureRecord* texture,
                     bool hasTranslucentVertices) {
    const auto mode = static_cast<AlphaMode>(settings.number("alphaMode"));
    const double tint = mode == AlphaMode::opaque ? 1 : settings.find("tint").value_or(white).a;
    const double fade = node.settings.find("color").value_or(white).a * node.settings.find("tint").value_or(white).a *
                        node.settings.number("opacity", 1) * settings.number("opacity", 1);
    const auto image = texture ? static_cast<AlphaClass>(texture->image->alpha) : AlphaClass::opaque;
    if (mode == AlphaMode::automatic && fade * tint == 1 && !hasTranslucentVertices && image != AlphaClass::blended)
        return {image == AlphaClass::cutOut ? AlphaMode::mask : AlphaMode::opaque};
    if (mode == AlphaMode::automatic || mode == AlphaMode::blend) return {AlphaMode::blend, fade * tint};
    if (fade == 1) return {mode, tint};
    const double cutoff = mode == AlphaMode::mask ? settings.number("alphaCutoff", Material().alphaCutoff) : 0;
    if (tint < cutoff) return {AlphaMode::blend, 0};
    return {AlphaMode::blend, fade, cutoff > 0 ? cutoff / tint : 0};
}

/// The cutoff to bake into a colour texture, unless that would change nothing.
std::optional<double> cutoffFor(const TextureRecord* texture, const WrittenAlpha& alpha) {
    if (!texture || alpha.mode == AlphaMode::opaque || isJpeg(asText(texture->image->file))) return {};
    // The file has whatever alpha the engine was told to ignore.
    if ((texture->image->reading & image_flags::ignoreAlpha) != 0) return 0;
    return static_cast<AlphaClass>(texture->image->alpha) == AlphaClass::opaque ? std::nullopt : alpha.baked;
}

} // namespace

BaseColor baseColorOf(GlbBuilder& output, const NodeRecord& node, const Settings& settings, bool isUnlit,
                      bool hasTranslucentVertices) {
    if (settings.is("model", ShadingModel::shadow)) {
        output.warn({"glTF has no material that shows only shadows, so a 'shadow' material is written as invisible."});
        return {vec4(0), nullptr, {}, AlphaMode::blend, false};
    }
    // A diffuse colour of the material's own hides the object's colour and texture.
    const std::optional<dvec4> diffuse = settings.find("diffuse");
    const TextureRecord* texture = diffuse ? nullptr : node.texture.get();
    const dvec4 own = node.texture ? white : node.settings.find("color").value_or(white);
    const WrittenAlpha alpha = alphaOf(node, settings, texture, hasTranslucentVertices);
    dvec4 color =
        diffuse.value_or(own * node.settings.find("tint").value_or(white) * settings.find("tint").value_or(white));
    if (isUnlit) addEmissive(output, node, texture != nullptr, color);
    if (hasTranslucentVertices && alpha.baked > 0)
        output.warn(
            {"glTF cannot both fade a material and cut it out by its vertices' alpha, so that alpha will blend."});
    return {vec4(dvec3(linearOf(color)), alpha.factor), texture, cutoffFor(texture, alpha), alpha.mode,
            hasTranslucentVertices && alpha.baked == 0};
}

} // namespace fwgl::gltf
