#include "formats/image/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include "core/color_space.hpp"
#include "core/limits.hpp"
#include "formats/binary.hpp"
#include "formats/image/image_type.hpp"

namespace fwgl {
namespace {

Status explainUnknown(std::string_view file) {
    const auto refuse = [](const char* format, const char* more = "") {
        return fail(ErrorCode::unsupportedFormat,
                    {format, " images cannot be read", more, ". Save it as PNG or JPEG."});
    };
    if (file.empty()) return fail(ErrorCode::invalidImage, {"The file is empty."});
    const std::string_view brand = file.substr(std::min<size_t>(file.size(), 8), 4);
    if (brand == "avif" || brand == "heic") return refuse(brand == "avif" ? "AVIF" : "HEIC", " here");
    if (file.starts_with("\xABKTX 11")) return refuse("KTX 1");
    if (file.starts_with("DDS ")) return refuse("DDS");
    if (file.starts_with("8BPS")) return refuse("Photoshop");
    if (file.starts_with("II*") || file.starts_with({"MM\0*", 4})) return refuse("TIFF");
    return fail(
        ErrorCode::invalidImage,
        {trim(file.substr(0, 256)).starts_with('<')
             ? "This is a web page or XML, not an image. Some servers answer with a page when a file is missing: check the address."
             : "This is not a PNG, JPEG, WebP, KTX2, GIF, BMP, TGA, HDR or EXR image, or its header is damaged."});
}

/// The format's highest compression ratio, in pixels for each byte. stb_image would invent missing pixels rather than
/// fail.
double maxPixelsPerByte(std::string_view file) {
    if (isPng(file)) return 1032 * 8;
    if (file.starts_with("GIF")) return 4096;
    if (isJpeg(file)) return 1024;
    if (file.starts_with("BM")) return 8;
    const bool isPlainTga = !file.starts_with("#?") && file.size() > 2 && file[2] < 8;
    return isPlainTga ? 1 : 64;
}

/// stb_image notices for itself when the other formats end early.
bool isTruncated(std::string_view file, double pixels) {
    const auto number = [&](size_t at, size_t size) { return static_cast<double>(unsignedAt(file, at, size)); };
    const auto size = static_cast<double>(file.size());
    if (file.starts_with("BM")) return number(10, 4) + (pixels * number(number(14, 4) == 12 ? 24 : 28, 2) / 8) > size;
    if (maxPixelsPerByte(file) == 1) return 18 + (pixels * number(16, 1) / 8) > size;
    return pixels > size * maxPixelsPerByte(file);
}

Status readRadiance(std::span<const std::byte> bytes, DecodedImage& image) {
    int channels = 0;
    float* decoded = stbi_loadf_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &image.width, &image.height, &channels, 3);
    const auto light = Buffer<vec3>::adopt(decoded, decoded ? image.pixels.size() / 4 : 0);
    if (!decoded || !image.radiance.reserve(light.size())) return outOfMemory();
    for (const vec3& texel : light) image.radiance.pushReserved(packRgb9e5(texel));
    return {};
}

} // namespace

Result<DecodedImage> decodeImage(std::span<const std::byte> bytes, bool usesOrientation) {
    FWGL_LET(expanded, expandBmp(bytes));
    if (!expanded.empty()) bytes = expanded;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    DecodedImage image;
    int channels = 0;
    // The header is read first, so that a small file that claims a huge size is refused at once.
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0)
        return explainUnknown(asText(bytes));
    const double height = std::abs(static_cast<double>(image.height));
    FWGL_TRY(limits::checkImageSize(image.width, height));
    if (isTruncated(asText(bytes), image.width * height)) {
        return fail(ErrorCode::invalidImage, {"The image is damaged: it claims ", image.width, " x ", height,
                                              " pixels, which its ", size, " bytes cannot hold."});
    }
    stbi_uc* pixels = stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4);
    if (!pixels) {
        const std::string_view reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
        if (reason == "Out of memory") return outOfMemory();
        return fail(ErrorCode::invalidImage,
                    {"The image is damaged, or in a form that cannot be read (", reason, ")."});
    }
    image.pixels =
        Buffer<std::byte>::adopt(pixels, static_cast<size_t>(image.width) * static_cast<size_t>(image.height) * 4);
    if (stbi_is_hdr_from_memory(data, size) != 0) FWGL_TRY(readRadiance(bytes, image));
    if (usesOrientation) FWGL_TRY(applyOrientation(image, orientationOf(bytes)));
    return image;
}

Result<Buffer<std::byte>> encodePng(std::span<const std::byte> pixels, int width, int height) {
    Buffer<std::byte> file;
    // It is called once, with the whole file.
    const auto take = [](void* target, void* data, int size) {
        auto& bytes = *static_cast<Buffer<std::byte>*>(target);
        if (!bytes.append({static_cast<const std::byte*>(data), static_cast<size_t>(size)})) bytes.clear();
    };
    stbi_write_png_to_func(take, &file, width, height, 4, pixels.data(), 0);
    if (file.empty()) return outOfMemory();
    return file;
}

} // namespace fwgl
