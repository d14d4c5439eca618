// See "OpenEXR File Layout", in OpenEXR's documentation.
#pragma once

#include <vector>

#include "core/error.hpp"

namespace fwgl::exr {

constexpr size_t maxChannels = 1024;

enum class Compression : uint8_t { none, rle, zips, zip, piz, pxr24 };
enum class SampleType : uint8_t { integer, half, single };

struct Channel {
    std::string_view name;
    SampleType type = SampleType::half;
    size_t offset = 0; ///< The sum of the sample sizes of the channels before it.

    [[nodiscard]] size_t sampleBytes() const { return type == SampleType::half ? 2 : 4; }
};

/// The first part's.
struct Header {
    std::vector<Channel> channels;
    size_t pixelBytes = 0;
    Compression compression = Compression::none;
    int32_t top = 0; ///< The number of the first scan line.
    uint32_t width = 0;
    uint32_t height = 0;
    /// The size of a tile, or of a block of scan lines.
    uint32_t chunkWidth = 0;
    uint32_t chunkHeight = 0;
    bool isTiled = false;
    bool isMultipart = false;
    size_t offsetTable = 0; ///< Its position in the file.
};

/// It refuses what cannot be decoded, and sizes over the limits.
Result<Header> readHeader(std::string_view file);

} // namespace fwgl::exr
