#include "formats/image/decoders/ktx2/ktx2.hpp"

#include "formats/image/decoders/ktx2/to_pixels.hpp"
#include "scene/assets/alpha_class.hpp"

namespace fwgl::ktx2 {
namespace {

struct GpuFormat {
    Encoding encoding = Encoding::astc;
    Family family = Family::astc;
    uint32_t blockBytes = 0;
    uint32_t format = 0;
    uint32_t srgbFormat = 0;
};

constexpr GpuFormat astc{Encoding::astc, Family::astc, 16, 0x93B0, 0x93D0};
constexpr GpuFormat bc7{Encoding::bc7, Family::bptc, 16, 0x8E8C, 0x8E8D};
constexpr GpuFormat etc2{Encoding::etc2, Family::etc, 8, 0x9274, 0x9275};
constexpr GpuFormat etc2PunchThrough{Encoding::etc2PunchThrough, Family::etc, 8, 0x9276, 0x9277};
constexpr GpuFormat etc2Eac{Encoding::etc2Eac, Family::etc, 16, 0x9278, 0x9279};
constexpr GpuFormat bc1{Encoding::bc1, Family::s3tc, 8, 0x83F0, 0x8C4C};
constexpr GpuFormat bc1WithAlpha{Encoding::bc1, Family::s3tc, 8, 0x83F1, 0x8C4D};
constexpr GpuFormat bc2{Encoding::bc2, Family::s3tc, 16, 0x83F2, 0x8C4E};
constexpr GpuFormat bc3{Encoding::bc3, Family::s3tc, 16, 0x83F3, 0x8C4F};

/// What the file can be given to a GPU as, best first. UASTC is a subset of ASTC, and ETC1S of ETC2.
std::vector<GpuFormat> candidatesFor(const File& file, bool hasAlpha) {
    const GpuFormat etc = hasAlpha ? etc2Eac : etc2;
    const GpuFormat s3tc = hasAlpha ? bc3 : bc1;
    const Encoding encoding = file.format.encoding;
    if (encoding == Encoding::uastc) return {astc, bc7, etc, s3tc};
    if (encoding == Encoding::etc1s) return {etc, bc7, s3tc};
    if (encoding == Encoding::astc) {
        const uint32_t size = (file.header.vkFormat() - firstAstcFormat) / 2;
        return {{encoding, astc.family, astc.blockBytes, astc.format + size, astc.srgbFormat + size}};
    }
    for (const GpuFormat& same : {hasAlpha ? bc1WithAlpha : bc1, bc2, bc3, bc7, etc2, etc2PunchThrough, etc2Eac}) {
        if (same.encoding == encoding) return {same};
    }
    return {};
}

/// The largest level that the device can hold, or the count of levels if there is none.
uint32_t firstLevelFor(const File& file, const Device& device) {
    uint32_t level = 0;
    while (level < file.levelCount() && std::max(file.width(level), file.height(level)) > device.maxTextureSize)
        ++level;
    return level;
}

std::optional<GpuFormat> chooseFormat(const File& file, const Device& device, bool hasAlpha) {
    const uint32_t level = firstLevelFor(file, device);
    if (level == file.levelCount()) return {};
    // WebGL takes BPTC and S3TC only in whole blocks.
    const bool hasWholeBlocks = file.width(level) % 4 == 0 && file.height(level) % 4 == 0;
    for (const uint32_t families : {device.families & ~device.emulated, device.families}) {
        for (const GpuFormat& candidate : candidatesFor(file, hasAlpha)) {
            const bool takesAnySize = candidate.family == Family::astc || candidate.family == Family::etc;
            if (((families >> static_cast<uint32_t>(candidate.family)) & 1) != 0 && (hasWholeBlocks || takesAnySize))
                return candidate;
        }
    }
    return {};
}

Result<Buffer<std::byte>> compressLevel(File& file, BasisTranscoder& basis, uint32_t level, const GpuFormat& target) {
    Buffer<std::byte> blocks;
    if (!blocks.resizeUninitialized(size_t{file.blockColumns(level)} * file.blockRows(level) * target.blockBytes))
        return outOfMemory();
    if (file.format.isBasis()) {
        FWGL_TRY(basis.transcode(level, target.encoding, blocks));
    } else {
        FWGL_LET(stored, file.read(level));
        std::memcpy(blocks.data(), stored.data(), blocks.size());
    }
    return blocks;
}

/// WebGL cannot flip, swizzle or unpremultiply compressed texels, or make mipmaps of them.
bool needsPixels(const File& file, const Swizzle& swizzle, int orientation) {
    const bool keepsChannels = swizzle == Swizzle{'r', 'g', 'b', 'a'} || swizzle == Swizzle{'r', 'g', 'b', '1'};
    return !keepsChannels || orientation != 1 || file.isPremultiplied() || file.header.levelCount() == 0;
}

} // namespace

Result<Decoded> decode(std::span<const std::byte> bytes, uint32_t flags, const Device& device) {
    FWGL_LET(file, File::open(bytes));
    BasisTranscoder basis(file);
    const Swizzle swizzle = swizzleOf(file, (flags & image_flags::ignoreAlpha) != 0);
    const int orientation = (flags & image_flags::ignoreOrientation) != 0 ? 1 : file.header.orientation();
    Decoded decoded{{static_cast<int>(file.width(0)), static_cast<int>(file.height(0))}};
    CompressedLevels& compressed = decoded.compressed;
    if (swizzle[3] != '1') {
        FWGL_LET(image, decodePixels(file, basis, swizzle));
        decoded.image = std::move(image);
        compressed.alpha = classifyAlpha(decoded.image.pixels);
    }
    const std::optional<GpuFormat> target = chooseFormat(file, device, compressed.alpha != AlphaClass::opaque);
    if (!target || needsPixels(file, swizzle, orientation)) {
        if (decoded.image.pixels.empty()) {
            FWGL_LET(image, decodePixels(file, basis, swizzle));
            decoded.image = std::move(image);
        }
        FWGL_TRY(applyOrientation(decoded.image, orientation));
        return decoded;
    }
    decoded.image.pixels = {};
    compressed = {target->family, target->format, target->srgbFormat, firstLevelFor(file, device), compressed.alpha};
    for (uint32_t level = compressed.firstLevel; level < file.levelCount(); ++level) {
        FWGL_LET(blocks, compressLevel(file, basis, level, *target));
        compressed.levels.push_back(std::move(blocks));
    }
    return decoded;
}

} // namespace fwgl::ktx2
