// The fuzzer's targets for the image decoders. Their seeds are in tests/support/image-samples.js.
#pragma once

#include <webp/decode.h>

#include "exercise.hpp"
#include "formats/image/decoders/exr.hpp"
#include "formats/image/decoders/ktx2/ktx2.hpp"
#include "formats/image/decoders/webp.hpp"
#include "formats/image/ktx2_header.hpp"

namespace fwgl::test {

/// A few bytes of ETC1S or WebP can rightly hold a huge picture of one colour, which would only slow the search.
constexpr uint64_t maxFuzzedPixels = 1 << 16;

inline void checkPixels(const DecodedImage& image) {
    const size_t count = static_cast<size_t>(image.width) * static_cast<size_t>(image.height);
    REQUIRE((count > 0 && image.pixels.size() == count * 4));
    REQUIRE((image.radiance.empty() || image.radiance.size() == count));
}

/// For a device with no compressed formats, and for one with each family.
inline void readKtx2(std::string_view file) {
    const Ktx2Header header(file);
    if (uint64_t{header.width()} * header.height() > maxFuzzedPixels) return;
    const Buffer<std::byte> bytes = copyOf(file);
    for (const uint32_t families : {0U, 1U, 2U, 4U, 8U}) {
        auto decoded = ktx2::decode(bytes, 0, {families, 0, 64});
        if (!decoded) continue;
        if (decoded->compressed.levels.empty()) checkPixels(decoded->image);
        else REQUIRE(families == 1U << static_cast<uint32_t>(decoded->compressed.family));
    }
}

inline void readWebp(std::string_view file) {
    const Buffer<std::byte> bytes = copyOf(file);
    int width = 0;
    int height = 0;
    WebPGetInfo(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), &width, &height);
    if (static_cast<uint64_t>(width) * static_cast<uint64_t>(height) > maxFuzzedPixels) return;
    if (auto image = decodeWebp(bytes)) checkPixels(*image);
}

inline void readExr(std::string_view file) {
    if (auto image = decodeExr(copyOf(file))) checkPixels(*image);
}

} // namespace fwgl::test
