#include "formats/gltf/writer/images.hpp"

#include "formats/gltf/sampler_codes.hpp"
#include "formats/image/image_type.hpp"
#include "formats/image/ktx2_header.hpp"

namespace fwgl::gltf {
namespace {

json::Object samplerOf(const SamplerState& mapping) {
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

/// Sets each alpha to 0 or 255 by the cutoff. False if no pixel changed.
bool applyCutoff(std::span<std::byte> pixels, double cutoff) {
    bool changes = false;
    for (size_t i = 3; i < pixels.size(); i += 4) {
        const auto alpha = static_cast<std::byte>(static_cast<int>(pixels[i]) >= cutoff * UINT8_MAX ? UINT8_MAX : 0);
        changes |= std::exchange(pixels[i], alpha) != alpha;
    }
    return changes;
}

bool usesOrientation(const ImageRecord& image) { return (image.reading & image_flags::ignoreOrientation) == 0; }

/// KHR_texture_basisu allows only Basis Universal, in whole blocks, that is shown as it is stored.
bool fitsBasisu(const Ktx2Header& header) {
    return (header.isEtc1s() || header.isUastc()) && header.width() % 4 == 0 && header.height() % 4 == 0 &&
           header.height() > 0 && header.depth() == 0 && header.layerCount() == 0 && header.levelCount() > 0 &&
           header.supercompression() != Supercompression::zlib && header.orientation() == 1 &&
           !header.isPremultiplied() && (header.swizzle().empty() || header.swizzle() == "rgba");
}

/// Whether glTF shows the file as the engine does.
bool isAllowed(const ImageRecord& image) {
    const std::string_view file = asText(image.file);
    if (isJpeg(file)) return !usesOrientation(image) || orientationOf(image.file) == 1;
    return isPng(file) || isWebp(file) || (isKtx2(file) && fitsBasisu(Ktx2Header(file)));
}

/// Empty if the image's own file will do.
Result<Buffer<std::byte>> convertImage(const ImageRecord& image, std::optional<double> cutoff,
                                       DecodedElsewhere* elsewhere) {
    if (isAllowed(image) && (!cutoff || !mayHaveAlpha(asText(image.file)))) return Buffer<std::byte>();
    if (image.file.empty() && !cutoff)
        return encodePng(image.pixels, static_cast<int>(image.width), static_cast<int>(image.height));
    FWGL_LET(decoded, pixelsOf(image, elsewhere));
    const bool changes = cutoff && applyCutoff(decoded.pixels, *cutoff);
    if (isAllowed(image) && !changes) return Buffer<std::byte>();
    return encodePng(decoded.pixels.bytes(), decoded.width, decoded.height);
}

} // namespace

Result<DecodedImage> pixelsOf(const ImageRecord& image, DecodedElsewhere* decoded) {
    const std::string_view file = asText(image.file);
    std::span<const std::byte> pixels = image.pixels;
    if (decoded && (isWebp(file) || isKtx2(file) || isExr(file))) pixels = (*decoded)[&image];
    else if (pixels.empty()) return decodeImage(image.file, usesOrientation(image));
    if (pixels.empty() || pixels.size() != uint64_t{image.width} * image.height * 4)
        return fail(ErrorCode::invalidImage, {"It has not been decoded."});
    DecodedImage copy{static_cast<int>(image.width), static_cast<int>(image.height)};
    if (!copy.pixels.append(pixels)) return outOfMemory();
    return copy;
}

size_t ImageWriter::addFile(const ImageRecord& image, std::span<const std::byte> bytes) {
    json::Object written;
    written.addText("name", image.source).add("bufferView", output_->addView(bytes));
    written.addText("mimeType", mediaTypeOf(asText(bytes)))
        .add("extensions", output_->metadata.refer({}, image.metadata, MetadataSubject::itself));
    return output_->add("images", written);
}

Result<json::Object> ImageWriter::writeImage(const ImageRecord& image, std::optional<double> cutoff) {
    const auto [entry, isNew] = sources_.try_emplace({&image, cutoff});
    json::Object& source = entry->second;
    if (isNew && image.source.starts_with(cameraPrefix))
        output_->warn({"glTF cannot show a camera's picture, so that texture is left out."});
    if (!isNew || (image.file.empty() && image.pixels.empty())) return source;

    const std::string_view start = asText(image.file);
    Result<Buffer<std::byte>> png = convertImage(image, cutoff, output_->decoded);
    if (!png) {
        if (png.error().code == ErrorCode::outOfMemory) return png.status();
        output_->warn({"The image ", quoted(image.source), " is left out. ", png.error().message});
        return source;
    }
    if (!png->empty()) return source.add("source", addFile(image, png->bytes()));
    const auto [file, isNewFile] = files_.try_emplace(start);
    if (isNewFile) file->second = addFile(image, image.file);
    source.add("source", file->second);
    if (isWebp(start) || isKtx2(start)) {
        const auto extension = output_->useExtension(isWebp(start) ? "EXT_texture_webp" : "KHR_texture_basisu", true);
        source = json::Object().add("extensions", json::Object().add(extension, source));
    }
    return source;
}

Result<std::optional<size_t>> ImageWriter::writeTexture(const ImageRecord& image, const SamplerState& sampler,
                                                        std::optional<double> cutoff) {
    FWGL_LET(source, writeImage(image, cutoff));
    if (source.empty()) return std::optional<size_t>();
    source.add("sampler", output_->addOnce("samplers", samplerOf(sampler)));
    return std::optional(output_->addOnce("textures", source));
}

} // namespace fwgl::gltf
