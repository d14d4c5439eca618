#include "formats/gltf/reader/textures.hpp"

#include <climits>

#include "formats/gltf/sampler_codes.hpp"
#include "formats/gltf/texture_transform.hpp"

namespace fwgl::gltf {
namespace {

Wrap wrapOf(int mode) {
    if (mode == code::clampToEdge) return Wrap::clamp;
    return mode == code::mirroredRepeat ? Wrap::mirror : Wrap::repeat;
}

void addSampler(const cgltf_sampler& sampler, Settings& settings) {
    settings.add("wrapU", wrapOf(sampler.wrap_s));
    settings.add("wrapV", wrapOf(sampler.wrap_t));
    settings.add("filter", sampler.mag_filter == code::nearest ? Filter::nearest : Filter::linear);
    settings.add("mipmaps", sampler.min_filter != code::nearest && sampler.min_filter != code::linear);
}

/// The core image is only a fallback for readers that lack the extensions.
const cgltf_image* sourceOf(const cgltf_texture& texture) {
    if (texture.basisu_image) return texture.basisu_image;
    return texture.webp_image ? texture.webp_image : texture.image;
}

json::View transformOf(json::View info) { return info["extensions/KHR_texture_transform"]; }

} // namespace

dvec4 numbersIn(json::View value, double otherwise) {
    dvec4 numbers(value.number().value_or(otherwise));
    const std::vector<json::View> items = value.children();
    for (size_t i = 0; i < std::min<size_t>(items.size(), 4); ++i)
        numbers[static_cast<int>(i)] = items[i].number().value_or(otherwise);
    return numbers;
}

int uvSetOf(json::View info) {
    const json::View replaced = transformOf(info)["texCoord"];
    return static_cast<int>((replaced ? replaced : info["texCoord"]).index(INT_MAX).value_or(0));
}

Result<std::shared_ptr<TextureRecord>> TextureReader::read(json::View info, const TextureUse& use) {
    std::shared_ptr<TextureRecord> texture;
    const auto index = info["index"].index((*file_)->textures_count);
    if (!index) return texture;
    const cgltf_texture& source = (*file_)->textures[*index];
    const cgltf_image* image = sourceOf(source);
    if (!image) {
        warnings_->add(ErrorCode::unsupportedFormat,
                       {"Texture ", *index, " has no PNG, JPEG, WebP or KTX2 image, and is left out."});
        return texture;
    }
    FWGL_LET(record, imageOf(*image, use.ignoresAlpha));
    if (!record) return texture;

    const json::View transform = transformOf(info);
    const dvec2 tiling = numbersIn(transform["scale"], 1);
    const double rotation =
        std::clamp((0 - numbersIn(transform["rotation"], 0).x) / radiansPerDegree, -largestNumber, largestNumber);
    const dvec2 offset =
        glm::clamp(offsetFromGltf(numbersIn(transform["offset"], 0), tiling, rotation), -largestNumber, largestNumber);
    auto& shared = textures_[{
        record.get(), source.sampler, {offset.x, offset.y, rotation, tiling.x, tiling.y}, use.usesSecondSet}];
    if (shared && !use.isAnimated) return shared;
    texture = std::make_shared<TextureRecord>(record);
    if (!use.isAnimated) shared = texture;
    Settings& settings = texture->settings;
    if (source.sampler) addSampler(*source.sampler, settings);
    if (transform || use.isAnimated) {
        settings.add("tiling", tiling);
        settings.add("rotation", rotation);
        settings.add("tilesFirst", use.isAnimated || (rotation != 0 && tiling.x != tiling.y));
        settings.add("offset", offset);
    }
    if (use.usesSecondSet) settings.add("uvSet", 1);
    return texture;
}

Result<std::shared_ptr<ImageRecord>> TextureReader::imageOf(const cgltf_image& image, bool ignoresAlpha) {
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
    record = std::make_shared<ImageRecord>(
        source, options_->isImported, image_flags::ignoreOrientation | (ignoresAlpha ? image_flags::ignoreAlpha : 0));
    record->metadata = metadata_->of(image);
    if (!isInside) return record;
    if (Status status = readInside(image, *record); !status) {
        if (status.error().code != ErrorCode::invalidModel) return status;
        warnings_->add(ErrorCode::invalidImage,
                       {"The image ", quoted(source), " is left out. ", status.error().message});
        record.reset();
    }
    return record;
}

Status TextureReader::readInside(const cgltf_image& image, ImageRecord& record) {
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

} // namespace fwgl::gltf
