#include "formats/fbx/textures.hpp"

#include "scene/assets/assets.hpp"

namespace fwgl::fbx {
namespace {

/// FBX scales UVs, then rotates them about the corner, and then moves them.
void addTransform(const ufbx_texture& texture, Settings& settings) {
    TextureSettings mapping;
    const dvec3 scale = clamped(vectorOf(ufbx_find_vec3(&texture.props, "Scaling", {{{1, 1, 1}}})));
    mapping.tiling = scale;
    mapping.rotation = -clamped(ufbx_find_vec3(&texture.props, "Rotation", {}).z);
    dvec2 offset = clamped(vectorOf(texture.uv_transform.translation));
    if (ufbx_find_bool(&texture.props, "UVSwap", false)) {
        // A swap is a mirroring and a quarter turn. It reverses the rotation that comes before it.
        const dvec3 moved = clamped(vectorOf(ufbx_find_vec3(&texture.props, "Translation", {})));
        mapping.tiling.x = -scale.x;
        mapping.rotation = 90 - mapping.rotation;
        offset = {moved.y, moved.x};
    }
    mapping.tilesFirst = mapping.rotation != 0 && mapping.tiling.x != mapping.tiling.y;
    const auto [u, v] = uvMatrix(mapping);
    settings.add("tiling", mapping.tiling);
    settings.add("rotation", mapping.rotation);
    settings.add("tilesFirst", mapping.tilesFirst);
    settings.add("offset", dvec2(clamped(offset.x - u.z), clamped(offset.y - v.z)));
}

bool areMappedAlike(const ufbx_texture& a, const ufbx_texture& b) {
    return matrixOf(a.texture_to_uv) == matrixOf(b.texture_to_uv);
}

} // namespace

std::string_view pathOf(const ufbx_texture& texture) {
    return textOf(texture.relative_filename.length > 0 ? texture.relative_filename : texture.absolute_filename);
}

uint64_t fileKeyOf(const ufbx_texture& texture) {
    return texture.has_file ? (uint64_t{texture.file_index} * 2) + 1 : (uint64_t{texture.typed_id} * 2) + 2;
}

const ufbx_texture* imageIn(const ufbx_texture& texture) {
    for (const ufbx_texture* each : texture.file_textures) {
        if (!pathOf(*each).empty() || each->content.size > 0) return each;
    }
    return nullptr;
}

std::span<const std::byte> TextureReader::contentOf(const ufbx_texture& texture) const {
    // A file that several textures show is embedded only once.
    const bool isElsewhere = texture.content.size == 0 && texture.has_file;
    const ufbx_blob content = isElsewhere ? (*file_)->texture_files[texture.file_index].content : texture.content;
    return {static_cast<const std::byte*>(content.data), content.size};
}

Result<std::shared_ptr<ImageRecord>> TextureReader::imageOf(const ufbx_texture& texture, bool ignoresAlpha) {
    std::shared_ptr<ImageRecord>& image = images_[{fileKeyOf(texture), ignoresAlpha}];
    if (image) return image;
    const std::string_view path = pathOf(texture);
    image =
        std::make_shared<ImageRecord>(path.empty() ? concat({"image ", texture.typed_id}) : std::string(path), true,
                                      image_flags::ignoreOrientation | (ignoresAlpha ? image_flags::ignoreAlpha : 0));
    image->file = contentOf(texture);
    if (!pathsToPack_) FWGL_TRY(file_->charge(static_cast<double>(image->file.size() + path.size())));
    return image;
}

Result<DecodedImage> TextureReader::decode(const ufbx_texture& texture, const ufbx_texture& mapping) {
    const std::string_view path = pathOf(texture);
    const auto leaveOut = [&](ErrorCode code, std::string_view reason) {
        warnings_->add(code, {"The image ", quoted(path), " cannot be packed with its material's others. ", reason});
        return DecodedImage();
    };
    if (!areMappedAlike(texture, mapping)) return leaveOut(ErrorCode::unsupportedFormat, "Its UV transform differs.");
    std::span<const std::byte> bytes = contentOf(texture);
    if (pathsToPack_ && bytes.empty()) pathsToPack_->emplace(path);
    if (pathsToPack_) return DecodedImage();
    if (bytes.empty()) bytes = file_->suppliedImage(path);
    if (bytes.empty()) return leaveOut(ErrorCode::invalidImage, "It was not found.");
    Result<DecodedImage> decoded = decodeImage(bytes, false);
    if (!decoded && decoded.error().code != ErrorCode::outOfMemory)
        return leaveOut(decoded.error().code, decoded.error().message);
    // A quarter of its bytes, as it is soon freed.
    if (decoded) FWGL_TRY(file_->charge(static_cast<double>(decoded->width) * decoded->height));
    return decoded;
}

Result<PackedImage> TextureReader::pack(const ChannelSources& sources, int longestSide) {
    std::array<std::pair<uint64_t, Sampling>, 4> key{};
    for (size_t i = 0; i < sources.size(); ++i)
        key[i] = {sources[i].texture ? fileKeyOf(*sources[i].texture) : 0, sources[i].sampling};
    if (const auto known = packed_.find(key); known != packed_.end()) return known->second;

    PackedImage packed;
    std::map<const ufbx_texture*, DecodedImage> decoded;
    std::array<ChannelImage, 4> channels;
    const ufbx_texture* first = nullptr;
    std::string name;
    for (size_t i = 0; i < sources.size(); ++i) {
        const ufbx_texture* texture = sources[i].texture;
        if (!texture) continue;
        if (!first) first = texture;
        if (!decoded.contains(texture)) {
            FWGL_LET(image, decode(*texture, *first));
            decoded[texture] = std::move(image);
            name += concat({name.empty() ? "" : " + ", pathOf(*texture)});
        }
        packed.hasChannel[i] = !decoded[texture].pixels.empty();
        if (packed.hasChannel[i]) channels[i] = {&decoded[texture], sources[i].sampling};
    }
    if (packed.hasChannel != std::array<bool, 4>{}) {
        FWGL_LET(image, packChannels(channels, longestSide));
        packed.image = std::make_shared<ImageRecord>(name);
        packed.image->width = static_cast<uint32_t>(image.width);
        packed.image->height = static_cast<uint32_t>(image.height);
        packed.image->owned = std::move(image.pixels);
        packed.image->pixels = packed.image->owned;
    }
    return packed_[key] = packed;
}

std::shared_ptr<TextureRecord> TextureReader::textureOf(const std::shared_ptr<ImageRecord>& image,
                                                        const ufbx_texture& mapping, bool usesSecondSet) {
    const bool isPlain = !mapping.has_uv_transform && mapping.wrap_u == UFBX_WRAP_REPEAT && //
                         mapping.wrap_v == UFBX_WRAP_REPEAT;
    std::shared_ptr<TextureRecord>& texture =
        textures_[{image.get(), isPlain ? 0 : mapping.typed_id + 1, usesSecondSet}];
    if (texture) return texture;
    texture = std::make_shared<TextureRecord>(image);
    if (mapping.wrap_u == UFBX_WRAP_CLAMP) texture->settings.add("wrapU", Wrap::clamp);
    if (mapping.wrap_v == UFBX_WRAP_CLAMP) texture->settings.add("wrapV", Wrap::clamp);
    if (mapping.has_uv_transform) addTransform(mapping, texture->settings);
    if (usesSecondSet) texture->settings.add("uvSet", 1);
    return texture;
}

} // namespace fwgl::fbx
