#include "formats/gltf/sampler_codes.hpp"
#include "formats/gltf/writer/writer.hpp"
#include "formats/image/image.hpp"
#include "formats/image/image_type.hpp"

namespace fwgl::gltf {
namespace {

json::Object samplerOf(const TextureSettings& mapping) {
    static constexpr std::array wraps = {code::repeat, code::clampToEdge, code::mirroredRepeat};
    const bool isNearest = mapping.filter == Filter::nearest;
    const int magnified = isNearest ? code::nearest : code::linear;
    const int withMipmaps = isNearest ? code::nearestMipmapLinear : code::linearMipmapLinear;
    return json::Object()
        .add("magFilter", magnified)
        .add("minFilter", mapping.mipmaps ? withMipmaps : magnified)
        .add("wrapS", wraps[static_cast<size_t>(mapping.wrapU)])
        .add("wrapT", wraps[static_cast<size_t>(mapping.wrapV)]);
}

/// KHR_texture_transform: the inverse of the reader's conversion.
json::Object transformOf(const TextureSettings& mapping) {
    const auto [u, v] = uvMatrix(mapping);
    const vec2 offset(u.y + u.z, 1 - v.y - v.z);
    json::Object transform;
    if (offset != vec2(0)) transform.add("offset", offset);
    if (mapping.rotation != 0) transform.add("rotation", -mapping.rotation * radiansPerDegree);
    if (mapping.tiling != dvec2(1)) transform.add("scale", vec2(mapping.tiling));
    return transform;
}

/// The roughness whose highlight is about the size of the Phong material's.
double roughnessOf(const Settings& phong) {
    if (dvec3(phong.find("specular").value_or(white)) == dvec3(0)) return 1;
    return std::pow(2 / (phong.number("shininess", Material().shininess) + 2), 0.25);
}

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
    const double fade = node.settings.find("color").value_or(white).a * settings.number("opacity", 1);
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

/// Sets each alpha to 0 or 255 by the cutoff. False if no pixel changed.
bool applyCutoff(std::span<std::byte> pixels, double cutoff) {
    bool changes = false;
    for (size_t i = 3; i < pixels.size(); i += 4) {
        const auto alpha = static_cast<std::byte>(static_cast<int>(pixels[i]) >= cutoff * UINT8_MAX ? UINT8_MAX : 0);
        changes |= std::exchange(pixels[i], alpha) != alpha;
    }
    return changes;
}

Result<DecodedImage> copyPixels(const ImageRecord& image) {
    DecodedImage copy{static_cast<int>(image.width), static_cast<int>(image.height)};
    if (!copy.pixels.append(image.pixels)) return outOfMemory();
    return copy;
}

/// Empty if the image's own file will do.
Result<Buffer<std::byte>> convertImage(const ImageRecord& image, std::optional<double> cutoff) {
    const std::string_view start = asText(image.file);
    const bool usesOrientation = (image.reading & image_flags::ignoreOrientation) == 0;
    if (isWebp(start) || (isPng(start) && !cutoff) ||
        (isJpeg(start) && (!usesOrientation || orientationOf(image.file) == 1)))
        return Buffer<std::byte>();
    if (image.file.empty() && !cutoff)
        return encodePng(image.pixels, static_cast<int>(image.width), static_cast<int>(image.height));
    FWGL_LET(decoded, image.file.empty() ? copyPixels(image) : decodeImage(image.file, usesOrientation));
    const bool changes = cutoff && applyCutoff(decoded.pixels, *cutoff);
    if (isPng(start) && !changes) return Buffer<std::byte>();
    return encodePng(decoded.pixels.bytes(), decoded.width, decoded.height);
}

/// WebP's extended header has a flag for alpha, and the lossless header a hint. A plain lossy file has no alpha.
bool isWebpWithAlpha(std::string_view file) {
    if (!isWebp(file) || file.size() < 25) return false;
    return (file[15] == 'X' && (file[20] & 0x10) != 0) || (file[15] == 'L' && (file[24] & 0x10) != 0);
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

/// Returns the members of a texture object that refer to the image.
Result<json::Object> MaterialWriter::writeImage(const ImageRecord& image, std::optional<double> cutoff) {
    const auto [entry, isNew] = sources_.try_emplace({&image, cutoff});
    json::Object& source = entry->second;
    if (isNew && image.source.starts_with(cameraPrefix))
        output_->warn({"glTF cannot show a camera's picture, so that texture is left out."});
    if (!isNew || (image.file.empty() && image.pixels.empty())) return source;

    const std::string_view start = asText(image.file);
    if (cutoff && isWebpWithAlpha(start))
        output_->warn({"The WebP image ", quoted(image.source), " is written as it is, so its alpha will blend."});
    Result<Buffer<std::byte>> png = convertImage(image, cutoff);
    if (!png) {
        if (png.error().code == ErrorCode::outOfMemory) return png.status();
        output_->warn({"The image ", quoted(image.source), " is left out. ", png.error().message});
        return source;
    }
    const std::span<const std::byte> bytes = png->empty() ? image.file : png->bytes();
    json::Object written;
    written.addText("name", image.source).add("bufferView", output_->addView(bytes));
    written.addText("mimeType", mediaTypeOf(asText(bytes)));
    source.add("source", output_->add("images", written));
    if (isWebp(start))
        source = json::Object().add("extensions",
                                    json::Object().add(output_->useExtension("EXT_texture_webp", true), source));
    return source;
}

Result<json::Object> MaterialWriter::writeTexture(const TextureRecord* texture, bool mayBake, WrittenMaterial& usage,
                                                  std::optional<double> cutoff) {
    json::Object info;
    if (!texture) return info;
    FWGL_LET(source, writeImage(*texture->image, cutoff));
    if (source.empty()) return info;
    const TextureSettings mapping = mappingOf(*texture);
    info.add("index",
             output_->addOnce("textures", source.add("sampler", output_->addOnce("samplers", samplerOf(mapping)))));
    const bool usesSecondSet = mapping.uvSet != 0;
    usage.usesUvs = true;
    usage.usesSecondUvs |= usesSecondSet;
    if (usesSecondSet) info.add("texCoord", 1);
    if (mayBake && !usesSecondSet && !mapping.tilesFirst && mapping.rotation != 0 &&
        mapping.tiling.x != mapping.tiling.y) {
        usage.baked = texture;
    } else if (const json::Object transform = transformOf(mapping); !transform.empty()) {
        info.add("extensions", json::Object().add(output_->useExtension("KHR_texture_transform"), transform));
    }
    return info;
}

Status MaterialWriter::writeMaps(const MaterialRecord& record, json::Object& material, json::Object& pbr,
                                 WrittenMaterial& usage) {
    if (record.maps.size() > gltfMapCount || record.settings.number("wireframe") != 0)
        output_->warn(
            {"glTF has no layers, faces, custom shaders or wireframes, so materials are written without them."});
    for (size_t i = 0; i < std::min(record.maps.size(), gltfMapCount); ++i) {
        FWGL_LET(info, writeTexture(record.maps[i].get(), false, usage));
        if (info.empty()) continue;
        const auto map = static_cast<MaterialMap>(i);
        if (map == MaterialMap::normal) info.add("scale", record.settings.number("normalScale", 1));
        if (map == MaterialMap::occlusion) info.add("strength", record.settings.number("occlusionStrength", 1));
        (map == MaterialMap::metallicRoughness ? pbr : material)
            .add(wordAt("normalTexture metallicRoughnessTexture occlusionTexture emissiveTexture", i), info);
    }
    return {};
}

Result<WrittenMaterial> MaterialWriter::write(const NodeRecord& node, bool hasTranslucentVertices,
                                              std::string_view group) {
    static const MaterialRecord plain;
    const MaterialRecord& record = node.material ? *node.material : plain;
    const Settings& settings = record.settings;
    // A diffuse colour of the material's own hides the object's colour and texture.
    const std::optional<dvec4> diffuse = settings.find("diffuse");
    const TextureRecord* texture = diffuse ? nullptr : node.texture.get();
    const dvec4 own = node.texture ? white : node.settings.find("color").value_or(white);
    const WrittenAlpha alpha = alphaOf(node, settings, texture, hasTranslucentVertices);
    const bool isUnlit = settings.is("model", ShadingModel::unlit) || node.mesh->topology != Topology::triangles;
    dvec4 color = diffuse.value_or(own * settings.find("tint").value_or(white));
    if (isUnlit) addEmissive(*output_, node, texture != nullptr, color);
    const vec4 base(dvec3(linearOf(color)), alpha.factor);

    WrittenMaterial usage{.dropsVertexAlpha = hasTranslucentVertices && alpha.baked == 0};
    if (hasTranslucentVertices && alpha.baked > 0)
        output_->warn(
            {"glTF cannot both fade a material and cut it out by its vertices' alpha, so that alpha will blend."});
    json::Object pbr;
    json::Object material;
    json::Object extensions;
    FWGL_LET(baseTexture, writeTexture(texture, true, usage, cutoffFor(texture, alpha)));
    const bool isPhong = !settings.is("model", ShadingModel::pbr) && !settings.is("model", ShadingModel::unlit);
    pbr.add("baseColorFactor", base)
        .add("baseColorTexture", baseTexture)
        .add("metallicFactor", isPhong ? 0 : settings.number("metallic"))
        .add("roughnessFactor", isPhong ? roughnessOf(settings) : settings.number("roughness", Material().roughness));
    FWGL_TRY(writeMaps(record, material.addText("name", record.name), pbr, usage));

    const vec3 emissive = linearOf(settings.find("emissive").value_or(black));
    if (emissive != vec3(0) && !isUnlit) material.add("emissiveFactor", emissive);
    if (isUnlit) {
        extensions.add(output_->useExtension("KHR_materials_unlit"), "{}");
    } else if (settings.find("emissiveStrength") || !group.empty()) {
        // A clip can only point into an extension that is there.
        extensions.add(output_->useExtension("KHR_materials_emissive_strength"),
                       json::Object().add("emissiveStrength", settings.number("emissiveStrength", 1)));
    }
    const AlphaMode mode = alpha.mode;
    if (mode != AlphaMode::opaque) material.addText("alphaMode", mode == AlphaMode::mask ? "MASK" : "BLEND");
    if (mode == AlphaMode::mask) material.add("alphaCutoff", settings.number("alphaCutoff", Material().alphaCutoff));
    material.add("doubleSided", settings.number("doubleSided") != 0 ? "true" : "")
        .add("pbrMetallicRoughness", pbr)
        .add("extensions", extensions);
    usage.material = output_->addOnce("materials", material, group);
    return usage;
}

} // namespace fwgl::gltf
