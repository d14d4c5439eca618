#include "formats/image/decoders/ktx2/basis.hpp"

#include <basisu_transcoder.h>

#include "formats/image/decoders/pixels.hpp"

namespace fwgl::ktx2 {
namespace {

/// BasisLZ's global data is this header, a Slices for each level, and then the endpoints, selectors and tables.
struct Codebooks {
    uint16_t endpointCount;
    uint16_t selectorCount;
    uint32_t endpointBytes;
    uint32_t selectorBytes;
    uint32_t tableBytes;
    uint32_t extendedBytes;
};

struct Slices {
    uint32_t flags;
    uint32_t colorOffset;
    uint32_t colorBytes;
    uint32_t alphaOffset;
    uint32_t alphaBytes;
};

basist::transcoder_texture_format basisFormatOf(Encoding target) {
    using enum basist::transcoder_texture_format;
    switch (target) {
    case Encoding::bc1: return cTFBC1_RGB;
    case Encoding::bc3: return cTFBC3_RGBA;
    case Encoding::bc7: return cTFBC7_RGBA;
    case Encoding::etc2: return cTFETC1_RGB;
    case Encoding::etc2Eac: return cTFETC2_RGBA;
    case Encoding::astc: return cTFASTC_4x4_RGBA;
    default: return cTFRGBA32;
    }
}

/// The library accepts a Huffman table that has one long code, and then reads past the end of its tree.
bool hasSafeTables(const uint8_t* bytes, uint32_t size, uint32_t flagBits, int tableCount) {
    basist::bitwise_decoder bits;
    // With any flag set, no table follows.
    if (!bits.init(bytes, size) || bits.get_bits(flagBits) != 0) return true;
    for (int i = 0; i < tableCount; ++i) {
        basist::huffman_decoding_table table;
        if (!bits.read_huffman_table(table)) return false;
        size_t codes = 0;
        size_t longest = 0;
        for (const uint8_t length : table.get_code_sizes()) {
            codes += length > 0 ? 1 : 0;
            longest = std::max<size_t>(longest, length);
        }
        if (codes == 1 && longest > basisu::cHuffmanFastLookupBits) return false;
    }
    return true;
}

} // namespace

BasisTranscoder::BasisTranscoder(File& file) : file_(&file) {}
BasisTranscoder::~BasisTranscoder() = default;

Status BasisTranscoder::readCodebooks() {
    const std::span<const std::byte> data = file_->globalData();
    const size_t start = sizeof(Codebooks) + (file_->levelCount() * sizeof(Slices));
    if (data.size() < start) return damagedImage("its codebooks are missing");
    const auto books = loadUnaligned<Codebooks>(data.data());
    if (uint64_t{books.endpointBytes} + books.selectorBytes + books.tableBytes > data.size() - start)
        return damagedImage("its codebooks end early");
    const uint8_t* endpoints = reinterpret_cast<const uint8_t*>(data.data()) + start;
    const uint8_t* selectors = endpoints + books.endpointBytes;
    const uint8_t* tables = selectors + books.selectorBytes;
    auto transcoder = std::make_unique<basist::basisu_lowlevel_etc1s_transcoder>();
    if (!hasSafeTables(endpoints, books.endpointBytes, 0, 4) || !hasSafeTables(selectors, books.selectorBytes, 3, 1) ||
        !hasSafeTables(tables, books.tableBytes, 0, 4) || !transcoder->decode_tables(tables, books.tableBytes) ||
        !transcoder->decode_palettes(books.endpointCount, endpoints, books.endpointBytes, books.selectorCount,
                                     selectors, books.selectorBytes))
        return damagedImage("its codebooks cannot be read");
    etc1s_ = std::move(transcoder);
    return {};
}

Status BasisTranscoder::transcode(uint32_t level, Encoding target, std::span<std::byte> output) {
    basist::basisu_transcoder_init();
    FWGL_LET(input, file_->read(level));
    const auto* data = reinterpret_cast<const uint8_t*>(input.data());
    const auto size = static_cast<uint32_t>(input.size());
    const basist::transcoder_texture_format format = basisFormatOf(target);
    const auto count = static_cast<uint32_t>(output.size() / basist::basis_get_bytes_per_block_or_pixel(format));
    const uint32_t columns = file_->blockColumns(level);
    const uint32_t rows = file_->blockRows(level);
    const bool hasAlpha = file_->header.hasBasisAlpha();
    bool isWhole = false;
    if (file_->format.encoding == Encoding::uastc) {
        isWhole = basist::basisu_lowlevel_uastc_ldr_4x4_transcoder().transcode_image(
            format, output.data(), count, data, size, columns, rows, file_->width(level), file_->height(level), level,
            0, size, 0, hasAlpha);
    } else {
        if (!etc1s_) FWGL_TRY(readCodebooks());
        const auto slices = loadUnaligned<Slices>(&file_->globalData()[sizeof(Codebooks) + (level * sizeof(Slices))]);
        isWhole = slices.colorBytes > 0 && (!hasAlpha || slices.alphaBytes > 0) &&
                  etc1s_->transcode_image(format, output.data(), count, data, size, columns, rows, file_->width(level),
                                          file_->height(level), level, slices.colorOffset, slices.colorBytes,
                                          slices.alphaOffset, slices.alphaBytes, 0, hasAlpha);
    }
    return isWhole ? Status() : damagedImage("a level cannot be transcoded");
}

} // namespace fwgl::ktx2
