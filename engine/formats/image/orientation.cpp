// Cameras store a photo as the sensor saw it, and say in EXIF how it is to be turned. KTX2 can say so too.
#include "formats/binary.hpp"
#include "formats/image/image.hpp"
#include "formats/image/image_type.hpp"
#include "formats/image/ktx2_header.hpp"

namespace fwgl {
namespace {

constexpr uint32_t orientationTag = 0x112;

int orientationInTiff(std::string_view tiff) {
    const auto number = [&](uint64_t at, size_t size) { return unsignedAt(tiff, at, size, tiff.starts_with("MM")); };
    const uint64_t directory = number(4, 4);
    for (uint64_t i = 0; i < number(directory, 2); ++i) {
        const uint64_t entry = directory + 2 + (i * 12);
        if (number(entry, 2) != orientationTag) continue;
        const uint32_t value = number(entry + 8, 2);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

} // namespace

int orientationOf(std::span<const std::byte> bytes) {
    const std::string_view file = asText(bytes);
    if (isKtx2(file)) return Ktx2Header(file).orientation();
    if (!isJpeg(file)) return 1;
    for (size_t at = 2; at + 10 < file.size() && file[at] == '\xFF'; at += 2 + unsignedAt(file, at + 2, 2, true)) {
        if (file[at + 1] == '\xE1' && file.substr(at + 4, 4) == "Exif") return orientationInTiff(file.substr(at + 10));
    }
    return 1;
}

Status applyOrientation(DecodedImage& image, int orientation) {
    if (orientation == 1) return {};
    const auto width = static_cast<size_t>(image.width);
    const auto height = static_cast<size_t>(image.height);
    Buffer<std::byte> pixels;
    Buffer<uint32_t> radiance;
    if (!pixels.resizeUninitialized(image.pixels.size()) || !radiance.resizeUninitialized(image.radiance.size()))
        return outOfMemory();
    const bool swapsAxes = orientation >= 5;
    const bool flipsX = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool flipsY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    for (size_t i = 0; i < width * height; ++i) {
        const size_t x = flipsX ? width - 1 - (i % width) : i % width;
        const size_t y = flipsY ? height - 1 - (i / width) : i / width;
        const size_t to = swapsAxes ? (x * height) + y : (y * width) + x;
        std::memcpy(&pixels[to * 4], &image.pixels[i * 4], 4);
        if (!radiance.empty()) radiance[to] = image.radiance[i];
    }
    if (swapsAxes) std::swap(image.width, image.height);
    image.pixels = std::move(pixels);
    image.radiance = std::move(radiance);
    return {};
}

} // namespace fwgl
