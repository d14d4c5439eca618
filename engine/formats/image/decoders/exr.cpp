// tinyexr decompresses the chunks. Its own loader is not used: that turns over a file whose lines were written from the
// bottom up, reads past the end of a damaged one, and holds every channel of the whole image as floats.
#include "formats/image/decoders/exr.hpp"

#include <tinyexr.h>

#include "core/memory.hpp"
#include "formats/binary.hpp"
#include "formats/image/decoders/exr_header.hpp"
#include "formats/image/decoders/pixels.hpp"

/// tinyexr's static functions, which cmake/image-decoders.cmake exposes.
namespace tinyexr {
bool decompressRle(void* output, size_t outputSize, const void* input, size_t inputSize);
bool decompressPiz(void* output, size_t outputSize, const void* input, size_t inputSize, int channelCount,
                   const EXRChannelInfo* channels, int width, int height);
} // namespace tinyexr

namespace fwgl::exr {
namespace {

/// No compression does better than deflate's 1,032 to 1 on floats that PXR24 has cut to three bytes.
constexpr uint64_t maxRatio = 1376;

/// A tile, or a block of scan lines.
struct Chunk {
    uint32_t left = 0;
    uint32_t top = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    std::span<const std::byte> bytes;
};

/// Red, green, blue and alpha, of which any may be missing.
using ChannelChoice = std::array<const Channel*, 4>;

/// The start of the channels' names, in the layer to show: the unnamed one, Blender's finished picture, or the first
/// that has colour.
std::string_view chooseLayer(const Header& header) {
    const auto rank = [](const Channel& channel) {
        if (channel.name == "R" || channel.name == "Y") return 0;
        if (channel.name.ends_with("Combined.R")) return 1;
        return channel.name.ends_with(".R") ? 2 : 3;
    };
    const std::string_view name = std::ranges::min_element(header.channels, {}, rank)->name;
    return name.substr(0, name.rfind('.') + 1);
}

ChannelChoice chooseChannels(const Header& header) {
    const std::string_view layer = chooseLayer(header);
    const auto find = [&](std::string_view letter) -> const Channel* {
        const auto found = std::ranges::find(header.channels, concat({layer, letter}), &Channel::name);
        return found == header.channels.end() ? nullptr : &*found;
    };
    const ChannelChoice color = {find("R"), find("G"), find("B"), find("A")};
    if (color[1] || color[2]) return color;
    // One channel is grey, whatever its name.
    const Channel* grey = color[0] ? color[0] : find("Y");
    if (!grey) grey = &header.channels.back();
    return {grey, grey, grey, grey == color[3] ? nullptr : color[3]};
}

/// Reads the entry of the offset table, and checks that it leads to the chunk at that column and row.
Result<Chunk> findChunk(std::span<const std::byte> bytes, const Header& header, uint32_t column, uint32_t row,
                        size_t entry) {
    const std::string_view file = asText(bytes);
    const uint64_t entryAt = header.offsetTable + (uint64_t{entry} * 8);
    const uint64_t at = uint64_t{unsignedAt(file, entryAt, 4)} + (header.isMultipart ? 4 : 0);
    const uint64_t start = at + (header.isTiled ? 20 : 8);
    const uint32_t size = unsignedAt(file, start - 4, 4);
    if (at <= entryAt || size == 0 || start + size > file.size()) return damagedImage("it ends early");
    const uint32_t left = column * header.chunkWidth;
    const uint32_t top = row * header.chunkHeight;
    const bool isInPlace = header.isTiled ? unsignedAt(file, at, 4) == column && unsignedAt(file, at + 4, 4) == row
                                          : unsignedAt(file, at, 4) == static_cast<uint32_t>(header.top) + top;
    if (!isInPlace) return damagedImage("its table of offsets is wrong");
    return Chunk{left, top, std::min(header.chunkWidth, header.width - left),
                 std::min(header.chunkHeight, header.height - top), bytes.subspan(static_cast<size_t>(start), size)};
}

/// Those of the largest level, which come first in the table. It runs before the image is allocated, so that a small
/// file cannot claim a huge one.
Result<Buffer<Chunk>> findChunks(std::span<const std::byte> bytes, const Header& header) {
    Buffer<Chunk> chunks;
    uint64_t total = 0;
    for (uint32_t row = 0; row * header.chunkHeight < header.height; ++row) {
        for (uint32_t column = 0; column * header.chunkWidth < header.width; ++column) {
            FWGL_LET(chunk, findChunk(bytes, header, column, row, chunks.size()));
            const uint64_t size = uint64_t{chunk.width} * chunk.height * header.pixelBytes;
            total += chunk.bytes.size();
            if (total > bytes.size() || size > chunk.bytes.size() * maxRatio)
                return damagedImage("it claims more pixels than its bytes can hold");
            if (size > uint64_t{1} << 29 || !chunks.push(chunk)) return outOfMemory();
        }
    }
    return chunks;
}

float sampleAt(const std::byte* at, SampleType type) {
    if (type == SampleType::half) return halfToFloat(loadUnaligned<uint16_t>(at));
    return type == SampleType::single ? loadUnaligned<float>(at) : static_cast<float>(loadUnaligned<uint32_t>(at));
}

class ChunkReader {
public:
    explicit ChunkReader(const Header& header) : header_(&header), choice_(chooseChannels(header)) {}

    Status read(const Chunk& chunk, DecodedImage& image) {
        FWGL_LET(samples, decompress(chunk));
        for (size_t y = 0; y < chunk.height; ++y) {
            // A line has each channel's samples in turn.
            const std::byte* line = &samples[y * chunk.width * header_->pixelBytes];
            const size_t first = ((chunk.top + y) * header_->width) + chunk.left;
            for (size_t x = 0; x < chunk.width; ++x) setHdrPixel(image, first + x, pixelAt(line, chunk.width, x), true);
        }
        return {};
    }

private:
    [[nodiscard]] vec4 pixelAt(const std::byte* line, size_t width, size_t x) const {
        vec4 light(0, 0, 0, 1);
        for (int k = 0; k < 4; ++k) {
            if (const Channel* channel = choice_[static_cast<size_t>(k)])
                light[k] = sampleAt(line + (channel->offset * width) + (x * channel->sampleBytes()), channel->type);
        }
        return light;
    }

    Result<std::span<const std::byte>> decompress(const Chunk& chunk) {
        const size_t size = size_t{chunk.width} * chunk.height * header_->pixelBytes;
        // A chunk that compression would not shrink is stored as it is.
        if (chunk.bytes.size() >= size) return chunk.bytes;
        // tinyexr takes a second buffer, and PIZ's tables take a megabyte.
        if (!samples_.resizeUninitialized(size) || !scratch_.reserve(size + pizPadding) ||
            !hasRoomFor(size + (size_t{1} << 21)))
            return outOfMemory();
        if (!decompressToSamples(chunk)) return damagedImage("its pixels cannot be decompressed");
        return samples_.bytes();
    }

    bool decompressToSamples(const Chunk& chunk) {
        switch (header_->compression) {
        case Compression::rle:
            return tinyexr::decompressRle(samples_.data(), samples_.size(), chunk.bytes.data(), chunk.bytes.size());
        case Compression::zips:
        case Compression::zip: return decompressZip(chunk);
        case Compression::piz: return decompressPiz(chunk);
        case Compression::pxr24: return decompressPxr24(chunk);
        default: return false;
        }
    }

    /// tinyexr's takes a stream that ends early for a whole one. The bytes are differences, the even ones first.
    bool decompressZip(const Chunk& chunk) {
        if (!scratch_.resizeUninitialized(samples_.size()) || !inflate(chunk.bytes, scratch_)) return false;
        const size_t evens = (samples_.size() + 1) / 2;
        uint8_t value = 128;
        for (size_t i = 0; i < samples_.size(); ++i) {
            value = static_cast<uint8_t>(value + std::to_integer<uint8_t>(scratch_[i]) - 128);
            samples_[i < evens ? 2 * i : (2 * (i - evens)) + 1] = std::byte{value};
        }
        return true;
    }

    bool decompressPiz(const Chunk& chunk) {
        if (pizChannels_.empty()) {
            pizChannels_.resize(header_->channels.size());
            for (size_t i = 0; i < pizChannels_.size(); ++i)
                pizChannels_[i].pixel_type = static_cast<int>(header_->channels[i].type);
        }
        scratch_.clear();
        return scratch_.append(chunk.bytes) && scratch_.resize(chunk.bytes.size() + pizPadding) &&
               tinyexr::decompressPiz(samples_.data(), samples_.size(), scratch_.data(), chunk.bytes.size(),
                                      static_cast<int>(pizChannels_.size()), pizChannels_.data(),
                                      static_cast<int>(chunk.width), static_cast<int>(chunk.height));
    }

    /// Each line of a channel is differences between samples, with a plane for each byte. Floats lose their last byte.
    bool decompressPxr24(const Chunk& chunk) {
        const auto planesOf = [](const Channel& channel) {
            return channel.type == SampleType::single ? size_t{3} : channel.sampleBytes();
        };
        size_t planeCount = 0;
        for (const Channel& channel : header_->channels) planeCount += planesOf(channel);
        if (!scratch_.resizeUninitialized(planeCount * chunk.width * chunk.height) || !inflate(chunk.bytes, scratch_))
            return false;
        const std::byte* planes = scratch_.data();
        std::byte* output = samples_.data();
        for (size_t line = 0; line < chunk.height * header_->channels.size(); ++line) {
            const Channel& channel = header_->channels[line % header_->channels.size()];
            const size_t size = channel.sampleBytes();
            uint32_t sample = 0;
            for (size_t x = 0; x < chunk.width; ++x, output += size) {
                for (size_t plane = 0; plane < planesOf(channel); ++plane)
                    sample += std::to_integer<uint32_t>(planes[(plane * chunk.width) + x]) << ((size - 1 - plane) * 8);
                std::memcpy(output, &sample, size);
            }
            planes += planesOf(channel) * chunk.width;
        }
        return true;
    }

    /// tinyexr reads the header of PIZ's Huffman table without checking that it is there.
    static constexpr size_t pizPadding = 32;

    const Header* header_;
    ChannelChoice choice_;
    std::vector<EXRChannelInfo> pizChannels_;
    Buffer<std::byte> samples_;
    Buffer<std::byte> scratch_;
};

} // namespace
} // namespace fwgl::exr

fwgl::Result<fwgl::DecodedImage> fwgl::decodeExr(std::span<const std::byte> bytes) {
    FWGL_LET(header, exr::readHeader(asText(bytes)));
    FWGL_LET(chunks, exr::findChunks(bytes, header));
    FWGL_LET(image, allocateImage(header.width, header.height, true));
    exr::ChunkReader reader(header);
    for (const exr::Chunk& chunk : chunks) FWGL_TRY(reader.read(chunk, image));
    return std::move(image);
}
