// The KTX 2.0 container: what its texels are, and where its levels lie.
#pragma once

#include <array>
#include <optional>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "formats/image/ktx2_header.hpp"

namespace fwgl::ktx2 {

enum class Encoding : uint8_t {
    unorm8,
    unorm16,
    half,
    single,
    r11g11b10,
    rgb9e5,
    bc1,
    bc2,
    bc3,
    bc4,
    bc5,
    bc7,
    etc2,
    etc2PunchThrough,
    etc2Eac,
    eacR,
    eacRg,
    astc,
    etc1s,
    uastc,
};

struct Format {
    Encoding encoding = Encoding::unorm8;
    uint32_t blockBytes = 0; ///< An uncompressed format's block is one pixel.
    /// For red, green, blue and alpha: which decoded component it is, of "rgba", or else 0 or 1.
    std::string_view channels;
    uint32_t blockWidth = 1;
    uint32_t blockHeight = 1;

    [[nodiscard]] bool isHdr() const { return encoding >= Encoding::half && encoding <= Encoding::rgb9e5; }
    [[nodiscard]] bool isBasis() const { return encoding >= Encoding::etc1s; }
};

/// Vulkan and OpenGL number ASTC's block sizes in this order. Vulkan has a linear and an sRGB format for each in turn.
constexpr uint32_t firstAstcFormat = 157;
constexpr auto astcBlockSizes = std::to_array<std::array<uint8_t, 2>>({{4, 4},
                                                                       {5, 4},
                                                                       {5, 5},
                                                                       {6, 5},
                                                                       {6, 6},
                                                                       {8, 5},
                                                                       {8, 6},
                                                                       {8, 8},
                                                                       {10, 5},
                                                                       {10, 6},
                                                                       {10, 8},
                                                                       {10, 10},
                                                                       {12, 10},
                                                                       {12, 12}});

class File {
public:
    /// Refuses what cannot be shown, and checks that every level is there. It allocates nothing.
    static Result<File> open(std::span<const std::byte> bytes);

    Ktx2Header header;
    Format format;

    [[nodiscard]] uint32_t levelCount() const { return std::max(header.levelCount(), 1U); }
    [[nodiscard]] uint32_t width(uint32_t level) const { return std::max(header.width() >> level, 1U); }
    /// A one-dimensional texture is one row.
    [[nodiscard]] uint32_t height(uint32_t level) const { return std::max(header.height() >> level, 1U); }
    [[nodiscard]] uint32_t blockColumns(uint32_t level) const { return ((width(level) - 1) / format.blockWidth) + 1; }
    [[nodiscard]] uint32_t blockRows(uint32_t level) const { return ((height(level) - 1) / format.blockHeight) + 1; }

    [[nodiscard]] bool isPremultiplied() const { return header.isPremultiplied() && format.channels[3] == 'a'; }

    /// With zstd or zlib undone. It is valid until another level is read.
    Result<std::span<const std::byte>> read(uint32_t level);
    /// BasisLZ's codebooks. It is empty if it is not wholly in the file.
    [[nodiscard]] std::span<const std::byte> globalData() const { return rangeAt(64); }

private:
    /// The bytes that an offset and a length at this position describe, or none if they are not in the file.
    [[nodiscard]] std::span<const std::byte> rangeAt(size_t at) const;
    [[nodiscard]] std::span<const std::byte> stored(uint32_t level) const;
    [[nodiscard]] uint64_t sizeOf(uint32_t level) const;
    Status checkLevels() const;

    std::span<const std::byte> bytes_;
    Buffer<std::byte> inflated_;
    std::optional<uint32_t> inflatedLevel_;
};

} // namespace fwgl::ktx2
