#pragma once

#include "core/buffer.hpp"
#include "core/error.hpp"

namespace fwgl {

struct DecodedImage {
    int width = 0;
    int height = 0;
    Buffer<std::byte> pixels;  ///< RGBA, top row first.
    Buffer<uint32_t> radiance; ///< Of an HDR file. See Image.
};

/// PNG, JPEG, GIF (its first frame), BMP, TGA or Radiance HDR, told apart by content.
Result<DecodedImage> decodeImage(std::span<const std::byte> bytes, bool heedsOrientation = true);

Result<Buffer<std::byte>> encodePng(std::span<const std::byte> pixels, int width, int height);

/// A JPEG's EXIF orientation, from 1 (as it is stored) to 8. Other files have 1.
int orientationOf(std::span<const std::byte> bytes);
Status turnUpright(DecodedImage& image, int orientation);

/// stb_image reads no run-length encoded BMP. This gives the same picture unencoded, or nothing for any other file.
Result<Buffer<std::byte>> expandBmp(std::span<const std::byte> bytes);

} // namespace fwgl
