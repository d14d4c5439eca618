#include "formats/image/decoders/pixels.hpp"

#include <stb_image.h>

#include "core/color_space.hpp"

namespace fwgl {
namespace {

/// The table has an entry for each exponent and first eight bits of mantissa, from 2^-20 up to 1.
constexpr uint32_t droppedBits = 15;
constexpr uint32_t firstEntry = std::bit_cast<uint32_t>(0x1p-20F) >> droppedBits;
using GammaTable = std::array<std::byte, size_t{20} * 256>;

GammaTable makeGammaTable() {
    GammaTable table{};
    for (uint32_t i = 0; i < table.size(); ++i) {
        const auto middle = std::bit_cast<float>(((firstEntry + i) << droppedBits) | (1U << (droppedBits - 1)));
        table[i] = static_cast<std::byte>(std::lround(std::pow(middle, 1 / 2.2F) * 255));
    }
    return table;
}

std::byte encodeGamma(float linear) {
    static const GammaTable table = makeGammaTable();
    if (linear >= 1) return std::byte{UINT8_MAX};
    return linear >= 0x1p-20F ? table[(std::bit_cast<uint32_t>(linear) >> droppedBits) - firstEntry] : std::byte{0};
}

} // namespace

Status damagedImage(std::string_view why) {
    return fail(ErrorCode::invalidImage, {"The image is damaged: ", why, "."});
}

Result<DecodedImage> allocateImage(uint32_t width, uint32_t height, bool isHdr) {
    DecodedImage image{static_cast<int>(width), static_cast<int>(height)};
    const size_t count = size_t{width} * height;
    if (!image.pixels.resizeUninitialized(count * 4) || (isHdr && !image.radiance.resizeUninitialized(count)))
        return outOfMemory();
    return image;
}

void setHdrPixel(DecodedImage& image, size_t index, const vec4& light, bool isPremultiplied) {
    image.radiance[index] = packRgb9e5(vec3(light));
    const float alpha = light.a > 0 ? std::min(light.a, 1.0F) : 0;
    const float scale = isPremultiplied && alpha > 0 ? 1 / alpha : 1;
    std::byte* pixel = &image.pixels[index * 4];
    for (int k = 0; k < 3; ++k) pixel[k] = encodeGamma(light[k] * scale);
    pixel[3] = static_cast<std::byte>(std::lrint(alpha * 255));
}

bool inflate(std::span<const std::byte> input, std::span<std::byte> output) {
    const auto size = static_cast<int>(output.size());
    if (input.size() < 4 ||
        stbi_zlib_decode_buffer(reinterpret_cast<char*>(output.data()), size,
                                reinterpret_cast<const char*>(input.data()), static_cast<int>(input.size())) != size)
        return false;
    // stb does not check the Adler-32 that ends the stream (RFC 1950).
    constexpr uint32_t modulus = 65521;
    uint32_t low = 1;
    uint32_t high = 0;
    for (const std::byte byte : output) {
        low += std::to_integer<uint32_t>(byte);
        if (low >= modulus) low -= modulus;
        high += low;
        if (high >= modulus) high -= modulus;
    }
    uint32_t stored = 0;
    for (const std::byte byte : input.last(4)) stored = stored << 8 | std::to_integer<uint32_t>(byte);
    return stored == (high << 16 | low);
}

} // namespace fwgl
