// What the decoders share.
#pragma once

#include <bit>

#include "core/math.hpp"
#include "formats/image/image.hpp"

namespace fwgl {

Status damagedImage(std::string_view why);

/// Allocates the pixels, and for HDR the radiance too, without setting them. The size must be within the limit.
Result<DecodedImage> allocateImage(uint32_t width, uint32_t height, bool isHdr);

/// Sets a pixel's radiance, and its 8-bit colour with a gamma of 2.2, as stb_image does for a Radiance file.
void setHdrPixel(DecodedImage& image, size_t index, const vec4& light, bool isPremultiplied);

/// False unless the zlib stream fills `output` exactly, and its checksum is right.
bool inflate(std::span<const std::byte> input, std::span<std::byte> output);

/// NaN becomes 0, and infinity 65,536.
inline float halfToFloat(uint32_t half) {
    const uint32_t magnitude = half & 0x7FFF;
    const float value = magnitude > 0x7C00 ? 0 : std::bit_cast<float>(magnitude << 13) * 0x1p112F;
    return (half & 0x8000) != 0 ? -value : value;
}

} // namespace fwgl
