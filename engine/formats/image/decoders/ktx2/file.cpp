#include "formats/image/decoders/ktx2/file.hpp"

#include <zstd.h>

#include "core/limits.hpp"
#include "formats/image/decoders/pixels.hpp"

namespace fwgl::ktx2 {
namespace {

constexpr size_t levelEntryBytes = 24;

struct KnownFormat {
    /// Its numbers in Vulkan's VkFormat: the linear one, and the sRGB one or 0.
    uint32_t linear = 0;
    uint32_t srgb = 0;
    Format format;
};

constexpr auto knownFormats = std::to_array<KnownFormat>({
    {9, 15, {Encoding::unorm8, 1, "r001"}},
    {16, 22, {Encoding::unorm8, 2, "rg01"}},
    {23, 29, {Encoding::unorm8, 3, "rgb1"}},
    {30, 36, {Encoding::unorm8, 3, "bgr1"}},
    {37, 43, {Encoding::unorm8, 4, "rgba"}},
    {44, 50, {Encoding::unorm8, 4, "bgra"}},
    {70, 0, {Encoding::unorm16, 2, "r001"}},
    {77, 0, {Encoding::unorm16, 4, "rg01"}},
    {84, 0, {Encoding::unorm16, 6, "rgb1"}},
    {91, 0, {Encoding::unorm16, 8, "rgba"}},
    {76, 0, {Encoding::half, 2, "r001"}},
    {83, 0, {Encoding::half, 4, "rg01"}},
    {90, 0, {Encoding::half, 6, "rgb1"}},
    {97, 0, {Encoding::half, 8, "rgba"}},
    {100, 0, {Encoding::single, 4, "r001"}},
    {103, 0, {Encoding::single, 8, "rg01"}},
    {106, 0, {Encoding::single, 12, "rgb1"}},
    {109, 0, {Encoding::single, 16, "rgba"}},
    {122, 0, {Encoding::r11g11b10, 4, "rgb1"}},
    {123, 0, {Encoding::rgb9e5, 4, "rgb1"}},
    {131, 132, {Encoding::bc1, 8, "rgb1", 4, 4}},
    {133, 134, {Encoding::bc1, 8, "rgba", 4, 4}},
    {135, 136, {Encoding::bc2, 16, "rgba", 4, 4}},
    {137, 138, {Encoding::bc3, 16, "rgba", 4, 4}},
    {139, 0, {Encoding::bc4, 8, "r001", 4, 4}},
    {141, 0, {Encoding::bc5, 16, "rg01", 4, 4}},
    {145, 146, {Encoding::bc7, 16, "rgba", 4, 4}},
    {147, 148, {Encoding::etc2, 8, "rgb1", 4, 4}},
    {149, 150, {Encoding::etc2PunchThrough, 8, "rgba", 4, 4}},
    {151, 152, {Encoding::etc2Eac, 16, "rgba", 4, 4}},
    {153, 0, {Encoding::eacR, 8, "r001", 4, 4}},
    {155, 0, {Encoding::eacRg, 16, "rg01", 4, 4}},
});

Status unsupported(std::initializer_list<MessagePart> what) {
    return fail(ErrorCode::unsupportedFormat,
                {"KTX2 files with ", concat(what), " cannot be read. Save it as one 2D image, in ETC1S or UASTC."});
}

Result<Format> basisFormatOf(const Ktx2Header& header) {
    if (header.colorModel() == 167 || header.colorModel() == 168) return unsupported({"Basis Universal's HDR formats"});
    if (!header.isEtc1s() && !header.isUastc()) return unsupported({"the colour model ", header.colorModel()});
    std::string_view channels = header.hasBasisAlpha() ? "rgba" : "rgb1";
    if (header.hasGreenInAlpha()) channels = "ra01";
    return header.isEtc1s() ? Format{Encoding::etc1s, 0, channels, 4, 4} : Format{Encoding::uastc, 16, channels, 4, 4};
}

Result<Format> formatOf(const Ktx2Header& header) {
    const uint32_t number = header.vkFormat();
    if (number == 0) return basisFormatOf(header);
    for (const auto& [linear, srgb, format] : knownFormats) {
        if (number == linear || number == srgb) return format;
    }
    if (const uint32_t size = (number - firstAstcFormat) / 2; size < astcBlockSizes.size())
        return Format{Encoding::astc, 16, "rgba", astcBlockSizes[size][0], astcBlockSizes[size][1]};
    if (number == 143 || number == 144) return unsupported({"BC6H compression"});
    if (number / 1000 == 1000066) return unsupported({"HDR ASTC compression"});
    if (number / 1000 == 1000054) return unsupported({"PVRTC compression"});
    return unsupported({"the vkFormat ", number});
}

Status checkShape(const Ktx2Header& header) {
    if (header.faceCount() == 6) return unsupported({"a cube map"});
    if (header.faceCount() != 1) return damagedImage("it claims neither one face nor six");
    if (header.layerCount() > 1) return unsupported({"an array of ", header.layerCount(), " images"});
    if (header.depth() > 1) return unsupported({"a 3D texture"});
    FWGL_TRY(limits::checkImageSize(header.width(), std::max(header.height(), 1U)));
    if (std::cmp_greater(header.levelCount(), std::bit_width(std::max(header.width(), header.height()))))
        return damagedImage("it claims more mip levels than its size allows");
    if (header.supercompression() == Supercompression::unknown) return unsupported({"an unknown supercompression"});
    return {};
}

/// The most bytes that one can stand for. zstd's is a run of 128 KiB in four bytes.
uint64_t maxRatioOf(Supercompression scheme) {
    if (scheme == Supercompression::zstd) return 32768;
    return scheme == Supercompression::zlib ? 1032 : 1;
}

} // namespace

Result<File> File::open(std::span<const std::byte> bytes) {
    File file;
    file.bytes_ = bytes;
    file.header = Ktx2Header(asText(bytes));
    if (bytes.size() < Ktx2Header::size) return damagedImage("its KTX2 header ends early");
    FWGL_TRY(checkShape(file.header));
    for (uint32_t level = 0; level < file.levelCount(); ++level) {
        if (file.stored(level).empty()) return damagedImage("it ends early");
    }
    FWGL_LET(format, formatOf(file.header));
    file.format = format;
    FWGL_TRY(file.checkLevels());
    return file;
}

Status File::checkLevels() const {
    if (header.isEtc1s() != (header.supercompression() == Supercompression::basisLz))
        return damagedImage("its supercompression does not go with its format");
    for (uint32_t level = 0; level < levelCount(); ++level) {
        if (sizeOf(level) > stored(level).size() * maxRatioOf(header.supercompression()))
            return damagedImage("it claims more pixels than its bytes can hold");
    }
    return sizeOf(0) > INT32_MAX ? outOfMemory() : Status();
}

std::span<const std::byte> File::rangeAt(size_t at) const {
    if (at + 16 > bytes_.size()) return {};
    const auto [offset, length] = loadUnaligned<std::array<uint64_t, 2>>(&bytes_[at]);
    if (offset > bytes_.size() || length > bytes_.size() - offset) return {};
    return bytes_.subspan(static_cast<size_t>(offset), static_cast<size_t>(length));
}

std::span<const std::byte> File::stored(uint32_t level) const {
    return rangeAt(Ktx2Header::size + (level * levelEntryBytes));
}

uint64_t File::sizeOf(uint32_t level) const {
    return uint64_t{blockColumns(level)} * blockRows(level) * format.blockBytes;
}

Result<std::span<const std::byte>> File::read(uint32_t level) {
    const std::span<const std::byte> input = stored(level);
    const auto size = static_cast<size_t>(sizeOf(level));
    const Supercompression scheme = header.supercompression();
    if (scheme == Supercompression::basisLz) return input;
    if (scheme == Supercompression::none) return input.first(size);
    if (inflatedLevel_ == level) return inflated_.bytes();
    inflatedLevel_.reset();
    if (!inflated_.resizeUninitialized(size)) return outOfMemory();
    const bool isWhole = scheme == Supercompression::zlib
                             ? inflate(input, inflated_)
                             : ZSTD_decompress(inflated_.data(), size, input.data(), input.size()) == size;
    if (!isWhole) return damagedImage("a level cannot be decompressed");
    inflatedLevel_ = level;
    return inflated_.bytes();
}

} // namespace fwgl::ktx2
