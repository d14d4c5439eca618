#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"

namespace fwgl {

struct DecodedImage {
    int width = 0;
    int height = 0;
    Buffer<std::byte> pixels;  ///< RGBA, top row first.
    Buffer<uint32_t> radiance; ///< The packed HDR pixels, if the file has them. See Image.
};

/// PNG, JPEG, GIF (its first frame), BMP, TGA or Radiance HDR, told apart by content. The other formats are in
/// decoders/, each for a wasm module of its own.
Result<DecodedImage> decodeImage(std::span<const std::byte> bytes, bool usesOrientation = true);

Result<Buffer<std::byte>> encodePng(std::span<const std::byte> pixels, int width, int height);

/// A JPEG's or KTX2 file's orientation, as EXIF numbers it: from 1 (as it is stored) to 8. Other files have 1.
int orientationOf(std::span<const std::byte> bytes);
Status applyOrientation(DecodedImage& image, int orientation);

/// stb_image cannot read run-length encoded BMPs. This returns the uncompressed equivalent, or nothing for any other
/// file.
Result<Buffer<std::byte>> expandBmp(std::span<const std::byte> bytes);

} // namespace fwgl
