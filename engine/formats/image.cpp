#include "formats/image.hpp"

#include <stb_image.h>

#include "core/limits.hpp"

namespace fwgl {

void DecodedImage::Free::operator()(unsigned char* pixels) const { stbi_image_free(pixels); }

Result<DecodedImage> decodeImage(std::span<const std::byte> bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    DecodedImage image;
    int channels = 0;
    // The header is read first, so that a small file that claims a huge size is refused at once.
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
        const std::string_view start = trim({reinterpret_cast<const char*>(data), std::min<size_t>(bytes.size(), 256)});
        if (bytes.empty()) return fail(ErrorCode::invalidImage, {"The file is empty."});
        return fail(
            ErrorCode::invalidImage,
            {start.starts_with('<')
                 ? "This is a web page or XML, not an image. Some servers answer with a page when a file is missing: check the address."
                 : "This is not a PNG, JPEG, GIF, BMP or TGA image, or its header is damaged."});
    }
    FWGL_TRY(limits::checkImageSize(image.width, std::abs(static_cast<double>(image.height))));
    image.pixels.reset(stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4));
    if (image.pixels) return image;
    const std::string_view reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    if (reason == "Out of memory") return outOfMemory();
    return fail(ErrorCode::invalidImage, {"The image is damaged, or in a form that cannot be read (", reason, ")."});
}

} // namespace fwgl
