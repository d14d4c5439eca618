#include "formats/image/decoders/webp.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include "core/limits.hpp"
#include "formats/binary.hpp"
#include "formats/image/decoders/pixels.hpp"

namespace fwgl {
namespace {

/// Decodes a still image or one frame, with its top left corner at that column and row of `image`.
Status decodeFrame(const WebPData& frame, int left, int top, DecodedImage& image) {
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) == 0) return outOfMemory();
    const size_t start =
        ((static_cast<size_t>(top) * static_cast<size_t>(image.width)) + static_cast<size_t>(left)) * 4;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {reinterpret_cast<uint8_t*>(&image.pixels[start]), image.width * 4,
                            image.pixels.size() - start};
    const VP8StatusCode status = WebPDecode(frame.bytes, frame.size, &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY) return outOfMemory();
    return status == VP8_STATUS_OK ? Status() : damagedImage("its pixels cannot be decoded");
}

/// A frame may cover only a part of the canvas, and the rest is then transparent.
Result<DecodedImage> decodeFirstFrame(const WebPData& file, uint32_t width, uint32_t height) {
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> animation(WebPDemux(&file), WebPDemuxDelete);
    WebPIterator frame;
    if (!animation || WebPDemuxGetFrame(animation.get(), 1, &frame) == 0)
        return damagedImage("its frames cannot be found");
    FWGL_LET(image, allocateImage(width, height, false));
    std::memset(image.pixels.data(), 0, image.pixels.size());
    FWGL_TRY(decodeFrame(frame.fragment, frame.x_offset, frame.y_offset, image));
    return std::move(image);
}

} // namespace

Result<DecodedImage> decodeWebp(std::span<const std::byte> bytes) {
    if (uint64_t{unsignedAt(asText(bytes), 4, 4)} + 8 > bytes.size()) return damagedImage("it ends early");
    const WebPData file{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.bytes, file.size, &features) != VP8_STATUS_OK)
        return damagedImage("its WebP header cannot be read");
    FWGL_TRY(limits::checkImageSize(features.width, features.height));
    const auto width = static_cast<uint32_t>(features.width);
    const auto height = static_cast<uint32_t>(features.height);
    if (features.has_animation != 0) return decodeFirstFrame(file, width, height);
    FWGL_LET(image, allocateImage(width, height, false));
    FWGL_TRY(decodeFrame(file, 0, 0, image));
    return std::move(image);
}

} // namespace fwgl
