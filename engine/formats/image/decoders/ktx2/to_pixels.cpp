#include "formats/image/decoders/ktx2/to_pixels.hpp"

#include "core/color_space.hpp"
#include "formats/image/decoders/ktx2/blocks.hpp"
#include "formats/image/decoders/pixels.hpp"

namespace fwgl::ktx2 {
namespace {

/// A swizzle's letters, as indices into the four components followed by 0 and 1.
std::array<size_t, 4> indicesOf(const Swizzle& swizzle) {
    std::array<size_t, 4> indices{};
    for (size_t k = 0; k < 4; ++k) indices[k] = std::string_view("rgba01").find(swizzle[k] == 'z' ? '0' : swizzle[k]);
    return indices;
}

void decodeBlock(const Format& format, bool isSrgb, const std::byte* bytes, std::span<Rgba> block) {
    if (format.encoding == Encoding::unorm8) {
        std::memcpy(block.data(), bytes, format.blockBytes);
    } else if (format.encoding == Encoding::unorm16) {
        for (size_t k = 0; k * 2 < format.blockBytes; ++k)
            block[0][k] = static_cast<uint8_t>((loadUnaligned<uint16_t>(bytes + (k * 2)) + 128) / 257);
    } else if (format.encoding == Encoding::astc) {
        decodeAstc(format, isSrgb, bytes, block);
    } else if (format.encoding == Encoding::bc7) {
        decodeBc7(bytes, block.first<16>());
    } else if (format.encoding < Encoding::bc7) {
        decodeS3tc(format.encoding, bytes, block.first<16>());
    } else {
        decodeEtc(format.encoding, bytes, block.first<16>());
    }
}

Status decodeBlocks(File& file, DecodedImage& image) {
    FWGL_LET(level, file.read(0));
    const Format& format = file.format;
    const bool isSrgb = file.header.isSrgb();
    const size_t width = file.width(0);
    const size_t height = file.height(0);
    alignas(uint32_t) std::array<Rgba, size_t{12} * 12> block{};
    const std::byte* bytes = level.data();
    for (size_t top = 0; top < height; top += format.blockHeight) {
        for (size_t left = 0; left < width; left += format.blockWidth, bytes += format.blockBytes) {
            decodeBlock(format, isSrgb, bytes, block);
            const size_t columns = std::min<size_t>(format.blockWidth, width - left);
            for (size_t y = 0; y < format.blockHeight && top + y < height; ++y)
                std::memcpy(&image.pixels[(((top + y) * width) + left) * 4], &block[y * format.blockWidth],
                            columns * 4);
        }
    }
    return {};
}

/// The four components, followed by 0 and 1.
std::array<float, 6> hdrTexelAt(const Format& format, const std::byte* bytes) {
    std::array<float, 6> texel = {0, 0, 0, 1, 0, 1};
    if (format.encoding == Encoding::single) {
        std::memcpy(texel.data(), bytes, format.blockBytes);
    } else if (format.encoding == Encoding::half) {
        for (size_t k = 0; k * 2 < format.blockBytes; ++k)
            texel[k] = halfToFloat(loadUnaligned<uint16_t>(bytes + (k * 2)));
    } else {
        // The small floats are halves with no sign and a shorter mantissa.
        const auto packed = loadUnaligned<uint32_t>(bytes);
        const vec3 light = format.encoding == Encoding::rgb9e5
                               ? unpackRgb9e5(packed)
                               : vec3(halfToFloat((packed & 0x7FF) << 4), halfToFloat(((packed >> 11) & 0x7FF) << 4),
                                      halfToFloat((packed >> 22) << 5));
        texel = {light.r, light.g, light.b, 1, 0, 1};
    }
    return texel;
}

Status decodeHdr(File& file, const Swizzle& swizzle, DecodedImage& image) {
    FWGL_LET(level, file.read(0));
    const std::array<size_t, 4> from = indicesOf(swizzle);
    const bool isPremultiplied = file.header.isPremultiplied();
    for (size_t i = 0; i < image.radiance.size(); ++i) {
        const std::array<float, 6> texel = hdrTexelAt(file.format, &level[i * file.format.blockBytes]);
        setHdrPixel(image, i, {texel[from[0]], texel[from[1]], texel[from[2]], texel[from[3]]}, isPremultiplied);
    }
    return {};
}

/// An sRGB image was premultiplied in linear light.
void unpremultiply(std::span<std::byte> pixels, bool isSrgb) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
        const auto alpha = std::to_integer<uint8_t>(pixels[at + 3]);
        for (size_t k = 0; k < 3 && alpha > 0 && alpha < UINT8_MAX; ++k) {
            const auto stored = std::to_integer<uint8_t>(pixels[at + k]);
            const double straight = isSrgb ? toSrgb(srgbByteToLinear(stored) * 255.0 / alpha) : 1.0 * stored / alpha;
            pixels[at + k] = static_cast<std::byte>(std::lrint(std::min(straight, 1.0) * 255));
        }
    }
}

std::byte normalZ(std::byte red, std::byte green) {
    const float x = (static_cast<float>(red) / 127.5F) - 1;
    const float y = (static_cast<float>(green) / 127.5F) - 1;
    return static_cast<std::byte>(std::lrint((std::sqrt(std::max(1 - (x * x) - (y * y), 0.0F)) + 1) * 127.5F));
}

void applySwizzle(std::span<std::byte> pixels, const Swizzle& swizzle) {
    const std::array<size_t, 4> from = indicesOf(swizzle);
    std::array<std::byte, 6> texel{};
    texel[5] = std::byte{UINT8_MAX};
    for (size_t at = 0; at < pixels.size(); at += 4) {
        std::memcpy(texel.data(), &pixels[at], 4);
        for (size_t k = 0; k < 4; ++k) pixels[at + k] = texel[from[k]];
        if (swizzle[2] == 'z') pixels[at + 2] = normalZ(pixels[at], pixels[at + 1]);
    }
}

} // namespace

Swizzle swizzleOf(const File& file, bool ignoresAlpha) {
    const std::string_view channels = file.format.channels;
    std::string_view wanted = file.header.swizzle();
    if (wanted.empty()) wanted = channels == "r001" ? "rrr1" : "rgba";
    Swizzle swizzle{};
    for (size_t k = 0; k < 4; ++k) {
        const size_t channel = std::string_view("rgba").find(wanted[k]);
        swizzle[k] = channel < 4 ? channels[channel] : wanted[k];
    }
    if (wanted == "rgba" && channels[2] == '0' && channels[1] != '0' && !file.header.isSrgb() && !file.format.isHdr())
        swizzle[2] = 'z';
    // Basis has already spread the first of two channels over red, green and blue.
    if (channels == "ra01" && wanted.starts_with("rrr")) swizzle = {'r', 'g', 'b', swizzle[3]};
    if (ignoresAlpha) swizzle[3] = '1';
    return swizzle;
}

Result<DecodedImage> decodePixels(File& file, BasisTranscoder& basis, const Swizzle& swizzle) {
    FWGL_LET(image, allocateImage(file.width(0), file.height(0), file.format.isHdr()));
    if (file.format.isHdr()) {
        FWGL_TRY(decodeHdr(file, swizzle, image));
        return std::move(image);
    }
    FWGL_TRY(file.format.isBasis() ? basis.transcode(0, Encoding::unorm8, image.pixels) : decodeBlocks(file, image));
    if (file.isPremultiplied()) unpremultiply(image.pixels, file.header.isSrgb());
    if (swizzle != Swizzle{'r', 'g', 'b', 'a'}) applySwizzle(image.pixels, swizzle);
    return std::move(image);
}

} // namespace fwgl::ktx2
